"""A throwaway OpenSearch cluster on loopback, for the cluster's tests and benchmark.

`OPENSEARCH_HOME` names an unpacked OpenSearch 3 or a conda prefix that has it. The default is
the one that `make test-cluster` installs.
"""

import ctypes
import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx2

INSTALLED = Path(__file__).resolve().parent.parent / ".cluster" / "opensearch"
START_SECONDS = 400
_NOBODY = 65534
_SET_PARENT_DEATH_SIGNAL = 1
# Without the others a node starts sooner, and can run no script.
_MODULES = ("mapper-extras", "transport-netty4")

_SETTINGS = """
cluster.name: {cluster}
node.name: node-{number}
network.host: 127.0.0.1
http.port: {http}
transport.port: {transport}
discovery.seed_hosts: [{seeds}]
cluster.initial_cluster_manager_nodes: [{names}]
path.data: {folder}/data
path.logs: {folder}/logs
cluster.routing.allocation.disk.threshold_enabled: false
"""
_JVM_OPTIONS = """
-Xms{heap}
-Xmx{heap}
-XX:+UseParallelGC
-XX:-AlwaysPreTouch
-Djava.io.tmpdir={folder}
-XX:ErrorFile={folder}/crash.log
--add-modules=jdk.incubator.vector
-javaagent:{home}/agent/opensearch-agent.jar
"""


class Nodes:
    def __init__(self, scratch, count, heap, tuned):
        self._scratch = scratch
        self._home, self._java = _own_installation(scratch)
        ports = _free_ports(2 * count)
        self.urls = [f"http://127.0.0.1:{port}" for port in ports[:count]]
        self.processes = {}
        for number in range(count):
            config = self._folder(number) / "config"
            config.mkdir(parents=True)
            shutil.copy(self._home / "config" / "log4j2.properties", config)
            values = {
                "cluster": scratch.name,
                "number": number,
                "http": ports[number],
                "transport": ports[count + number],
                "seeds": ", ".join(f'"127.0.0.1:{port}"' for port in ports[count:]),
                "names": ", ".join(f"node-{each}" for each in range(count)),
                "folder": self._folder(number),
                "home": self._home,
                "heap": heap,
            }
            (config / "opensearch.yml").write_text(_SETTINGS.format(**values))
            # A short run is over before the optimising compiler has paid for itself.
            hasty = "" if tuned else "-XX:TieredStopAtLevel=1\n"
            (config / "jvm.options").write_text(_JVM_OPTIONS.format(**values) + hasty)
        if os.geteuid() == 0:
            for path in (scratch, *scratch.rglob("*")):
                os.chown(path, _NOBODY, _NOBODY, follow_symlinks=False)

    def address(self, name):
        return f"{','.join(self.urls)}/{name}"

    def start(self):
        """Start every node that is not running, and wait until all have joined."""
        for number in set(range(len(self.urls))) - self.processes.keys():
            self.processes[number] = self._launch(number)
        deadline = time.monotonic() + START_SECONDS
        while not all(map(self._has_joined, self.urls)):
            for number, process in self.processes.items():
                if process.poll() is not None or time.monotonic() > deadline:
                    log = (self._folder(number) / "output.log").read_text(errors="replace")
                    raise RuntimeError(f"OpenSearch did not start:\n{log[-3000:]}")
            time.sleep(0.5)

    def kill(self, number):
        process = self.processes.pop(number)
        process.kill()
        process.wait()

    def ask(self, method, path, body=None, **parameters):
        """One request to a running node."""
        url = f"{self.urls[min(self.processes)]}/{path}"
        response = httpx2.request(
            method, url, json=body, params=parameters, timeout=300, trust_env=False
        )
        assert response.is_success, response.text
        return response.json()

    def _has_joined(self, url):
        with suppress(httpx2.HTTPError):
            health = httpx2.get(f"{url}/_cluster/health", timeout=5, trust_env=False).json()
            return health.get("number_of_nodes") == len(self.urls)
        return False

    def _launch(self, number):
        folder = self._folder(number)
        environment = os.environ | self._java
        environment |= {
            "OPENSEARCH_HOME": str(self._home),
            "OPENSEARCH_PATH_CONF": str(folder / "config"),
            "OPENSEARCH_TMPDIR": str(folder),
        }
        # OpenSearch refuses to run as root.
        user = {"user": _NOBODY, "group": _NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        with (folder / "output.log").open("ab") as log:
            return subprocess.Popen(
                [self._home / "bin" / "opensearch"],
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                preexec_fn=_die_with_parent if sys.platform == "linux" else None,
                **user,
            )

    def _folder(self, number):
        return self._scratch / f"node-{number}"


@contextmanager
def running_nodes(count, heap="512m", *, tuned=False):
    with tempfile.TemporaryDirectory(prefix="paperkin-nodes-") as name:
        nodes = Nodes(Path(name), count, heap, tuned)
        try:
            nodes.start()
            yield nodes
        finally:
            for number in list(nodes.processes):
                nodes.kill(number)


def _own_installation(scratch):
    """A home without plugins, security among them, and the variable that names its Java."""
    root = Path(os.environ.get("OPENSEARCH_HOME") or INSTALLED).resolve()
    is_conda = (root / "libexec" / "opensearch").is_dir()
    if not (is_conda or (root / "bin" / "opensearch").is_file()):
        raise RuntimeError(f"No OpenSearch is in {root}: docs/cluster.md says how to install it.")
    if os.geteuid() == 0 and not all(
        p.stat().st_mode & stat.S_IXOTH for p in (root, *root.parents)
    ):
        root = shutil.copytree(root, scratch / "installed", symlinks=True)
    source, home = root / "libexec" / "opensearch" if is_conda else root, scratch / "home"
    for part in ("agent", "bin", "config", "lib", *(f"modules/{name}" for name in _MODULES)):
        shutil.copytree(source / part, home / part)
    for part in ("extensions", "plugins"):
        (home / part).mkdir()
    java = root / "lib" / "jvm" if is_conda else root / "jdk"
    return home, {"OPENSEARCH_JAVA_HOME": str(java)} if java.is_dir() else {}


def _die_with_parent():
    ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)


def _free_ports(count):
    with ExitStack() as held:
        listeners = [
            held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [listener.getsockname()[1] for listener in listeners]
