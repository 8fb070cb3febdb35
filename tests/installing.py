"""Install Paperkin as users do, away from the checkout, and use it: `make test-install`.

Only the standard library and git are needed here.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent
PAGES = ("", "?q=sleep&ui=ru", "paper?id=sleep-1", "map", "widget.js", "static/site.css")


def run(*command, status=0):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == status, f"{command}:\n{done.stdout}{done.stderr}"
    return done.stdout + done.stderr


def commit_copy(folder):
    """The URL of a new repository with the package as it stands, committed or not."""
    shutil.copytree(ROOT / "src", folder / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Copy"]):
        run(*git, *command)
    return f"git+{folder.as_uri()}"


def use(paperkin, library):
    shown = run(paperkin, "demo")
    assert "pollinators-" in shown, shown
    run(paperkin, "--library", library, "add", shown.split('sample add "')[1].split('"')[0])
    serve = [paperkin, "--library", library, "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            for page in PAGES:
                urlopen(address + page).close()
            with urlopen(f"{address}api/v1/search?q=bees&lang=other") as answer:
                assert json.load(answer)["hits"][0]["id"].startswith("pollinators-")
        finally:
            server.terminate()


def main(scratch):
    venv.create(scratch / "venv", with_pip=True)
    programs = scratch / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    pip, paperkin = [programs / "python", "-m", "pip"], programs / "paperkin"
    install = [*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt"]
    url = commit_copy(scratch / "repository")

    run(*pip, "wheel", "--no-deps", "--wheel-dir", scratch, url)
    run(*install, *scratch.glob("paperkin-*.whl"))
    assert "torch" not in run(*pip, "list")
    use(paperkin, "from-wheel")
    print("From a wheel: demo and serve work, without torch.", flush=True)

    run(*pip, "uninstall", "--yes", "paperkin")
    run(*install, url)
    use(paperkin, "from-git")
    print("From a git URL: demo and serve work.", flush=True)

    report = [paperkin, "--library", "from-git", "evaluate", "report", "--method", "bm25"]
    advice = run(*report, status=1).split("`")[1]
    subprocess.run(advice, shell=True, check=True, stdout=subprocess.DEVNULL)
    run(*report)
    print("The command that a missing extra names installs it.")


if __name__ == "__main__":
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        main(Path(folder))
        os.chdir(ROOT)
