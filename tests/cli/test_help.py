import re

from surface import commands, flags
from typer.testing import CliRunner

from paperkin.cli.app import app
from paperkin.cli.cluster import _COMMANDS
from paperkin.cli.grouped_help import HEADINGS


def test_help_lists_every_command_once_under_its_job_with_a_whole_sentence():
    shown = CliRunner().invoke(app, ["--help"], terminal_width=78).output
    rows = re.findall(r"(?m)^  ([a-z]+)  +(.*)", shown)
    registered = [each.name or each.callback.__name__ for each in app.registered_commands]
    registered += [each.name for each in app.registered_groups]
    assert sorted(name for name, _ in rows) == sorted(registered)
    assert [name for name, summary in rows if not re.search(r"[^.]\.$", summary)] == []
    assert re.findall(r"(?m)^(\w.*):$", shown) == ["Options", *HEADINGS]


def test_a_command_that_takes_an_engine_also_takes_it_before_its_name():
    taking = [name.split()[1:2] for name, command in commands() if "--engine" in flags(command)]
    assert {name for names in taking for name in names} == set(_COMMANDS)
