"""Check that every pinned dependency has a wheel wherever Paperkin runs: `make test-wheels`.

uv resolves for other systems than its own, which pip cannot. It asks the indexes that pip would.
"""

import ast
import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Each with the oldest macOS or glibc that docs/installing.md names.
SYSTEMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
)
# onnxruntime left Intel Macs and macOS 13 before it came to any later Python.
BEFORE_MACOS_14 = ("3.11", "3.12", "3.13")


def claimed_pythons():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    versions = (each.rpartition(" :: ")[2] for each in project["classifiers"])
    return [version for version in versions if version.startswith("3.")]


def oldest_macos(python):
    return "13.0" if python in BEFORE_MACOS_14 else "14.0"


def is_claimed(system, python):
    if system == "x86_64-apple-darwin":
        return python in BEFORE_MACOS_14
    return (system, python) != ("aarch64-pc-windows-msvc", "3.11")  # PyYAML has no wheel.


def pip_settings():
    """As uv's environment variables."""
    listed = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    given = dict(line.split("=", 1) for line in listed.splitlines())
    names = {"index-url": "UV_DEFAULT_INDEX", "cert": "SSL_CERT_FILE", "proxy": "ALL_PROXY"}
    return {
        variable: ast.literal_eval(given[key])
        for name, variable in names.items()
        for key in (f"global.{name}", f"install.{name}", f":env:.{name}")
        if key in given
    }


def failure(system, python, settings):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet"]
    command += ["--constraints", "constraints.txt", "--only-binary", ":all:"]
    command += ["--python-platform", system, "--python-version", python, "--python", sys.executable]
    environment = os.environ | settings | {"MACOSX_DEPLOYMENT_TARGET": oldest_macos(python)}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=False)
    return f"{system}, Python {python}:\n{done.stderr.decode()}" if done.returncode else ""


def main():
    settings = pip_settings()
    targets = [each for each in product(SYSTEMS, claimed_pythons()) if is_claimed(*each)]
    assert targets
    # The first fills uv's cache for the others.
    failures = [failure(*targets[0], settings)]
    with ThreadPoolExecutor(4) as pool:
        failures += pool.map(lambda target: failure(*target, settings), targets[1:])
    if any(failures):
        sys.exit("\n".join(filter(None, failures)))
    print(f"Wheels resolve for {len(targets)} pairs of a system and a Python.")


if __name__ == "__main__":
    main()
