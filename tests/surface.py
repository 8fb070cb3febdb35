"""All that Paperkin offers to scripts and programs, read from the code."""

import inspect
from dataclasses import is_dataclass

import typer

import paperkin
from paperkin.cli.app import app
from paperkin.intake.duplicates import Duplicate
from paperkin.intake.report import Report


def commands(command=None, name="paperkin"):
    """Each command's full name, such as `paperkin study create`, with the command."""
    command = command or typer.main.get_command(app)
    yield name, command
    for word, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{name} {word}")


def options(command):
    return [p for p in command.params if p.param_type_name == "option"]


def flags(command):
    return [flag for option in options(command) for flag in (*option.opts, *option.secondary_opts)]


def python_names():
    """Each exported class and each result of a method, with its public attributes."""
    for kind in [*(getattr(paperkin, name) for name in paperkin.__all__), Report, Duplicate]:
        fields = kind.__dataclass_fields__ if is_dataclass(kind) else ()
        inherited = {*dir(Exception), *dir(tuple)}
        for name in sorted({*dir(kind), *fields} - inherited):
            if not name.startswith("_"):
                yield f"{kind.__name__}.{name}{_parameters(getattr(kind, name, None))}"


def _parameters(member):
    if not inspect.isroutine(member):
        return ""
    names = [name for name in inspect.signature(member).parameters if name != "self"]
    return f"({', '.join(names)})"
