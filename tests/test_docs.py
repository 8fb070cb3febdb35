"""The docs cover every command and option, name no others, and show real output."""

import re
import shlex
import tomllib
from itertools import chain
from urllib.parse import unquote

import pytest
from guides import DOCS, blocks
from support import ROOT, Command
from surface import PUBLIC_MODULES, commands, flags, options, pinned

PAGES = {
    path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *DOCS.rglob("*.md")]
}
REFERENCE = [text for path, text in PAGES.items() if path.parent == DOCS]
COMMANDS = dict(commands())


def mentions(text, words):
    return re.search(rf"(?<![\w-]){re.escape(words)}(?![\w-])", text)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_and_its_options_are_documented(name):
    """An option counts only on a page that also names its command."""
    command, short = COMMANDS[name], name.removeprefix("paperkin ")
    pages = [text for text in REFERENCE if mentions(text, name) or mentions(text, f"`{short}")]
    assert pages
    assert [flag for flag in flags(command) if not any(mentions(p, flag) for p in pages)] == []
    assert [option.name for option in options(command) if not option.help] == []
    assert name == "paperkin" or not command.get_short_help_str(64).endswith("...")


def test_every_public_python_name_is_documented():
    surface = pinned()
    names = [name for module in PUBLIC_MODULES for name in surface[f"from {module} import"]]
    names += [item for name in names for item in surface.get(f"class {name}", ())]
    code = " ".join(re.findall(r"`[^`\n]+`", PAGES[DOCS / "python.md"]))
    assert [name for name in names if name[0].isalpha() and not mentions(code, name)] == []


def test_the_python_page_runs_and_its_comparison_has_a_winner(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = {}
    for cell in blocks("python.md", "python"):
        exec(cell, cells)
    assert (tmp_path / "to-cite.bib").read_text(encoding="utf-8").count("@") == 3
    assert cells["recent"]
    assert {"all", "en-ru", "ru-en"} <= set(cells["wins"])
    assert "<svg" in cells["page"]
    precision = {r["method"]: r["precision"] for r in cells["rated"] if r["direction"] == "all"}
    assert precision["bridge"] > precision["bm25"]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_a_page_names_only_real_commands_and_options(path):
    typed = re.findall(r"(?m)(?:^\$? ?|`)(paperkin [^`#|\n]*)", PAGES[path].replace("\\\n", " "))
    for line in typed:
        words = re.sub(r"--(library|engine) \S+", "", line).split()
        name = max((n for n in COMMANDS if n.split() == words[: len(n.split())]), key=len)
        command, rest = COMMANDS[name], words[len(name.split()) :]
        assert not (
            hasattr(command, "commands") and rest and rest[0].isalpha() and rest[0].islower()
        )
        given = set(re.findall(r"(?<= )--[a-z][a-z-]*", " ".join(words)))
        assert given <= {"--help", *flags(command)}, line


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", PAGES[path]):
        target = (path.parent / file).resolve() if file else path
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", PAGES[target])
            anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert unquote(anchor) in anchors, f"{file}#{anchor}"


def test_the_examples_of_output_find_what_they_show(sample_library):
    """Scores and the order of linked words may differ in the last place from one CPU to another."""

    def hits(output):
        return re.findall(r"\b[a-z]+-\d\b", output)

    examples = "".join(blocks("usage.md", "console")).split("$ paperkin ")[1:]
    assert examples
    for command, _, shown in (example.partition("\n") for example in examples):
        printed = Command(sample_library._database.folder)(*shlex.split(command)).stdout
        assert hits(printed) == hits(shown) != []
        scores = [list(map(float, re.findall(r"\b\d\.\d+", text))) for text in (printed, shown)]
        assert scores[0] == pytest.approx(scores[1], abs=0.05)


def test_every_run_time_library_has_its_licence_listed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [project["optional-dependencies"][extra] for extra in ("plots", "skos", "udpipe")]
    names = [re.match(r"[\w.-]+", each)[0] for each in chain(project["dependencies"], *extras)]
    assert [name for name in names if f"`{name}`" not in PAGES[DOCS / "licences.md"]] == []
