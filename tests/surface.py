"""All that Paperkin offers to scripts and programs, read from the code and from its output.

Run this file to add what is new to `surface.txt`. A line there is a subject and its items:
`1:path` is the first positional parameter, and `create=True` a keyword with its default.
"""

import inspect
import json
import shutil
from contextlib import chdir
from dataclasses import is_dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, get_args, get_origin, is_typeddict

import typer
from fastapi.openapi.utils import get_openapi
from typer.testing import CliRunner

import paperkin
from paperkin.cli.app import app
from paperkin.web.api.recommendations import _FIELDS
from paperkin.web.app import ROUTERS

PINNED = Path(__file__).with_name("surface.txt")
KEPT = Path(__file__).parent / "store" / "format-1" / "library"
# It serves the widget's script alone, and changes with it.
UNPROMISED = "/api/v1/widget"
# The lab's own, though they stand on a public class.
UNPROMISED_MEMBERS = {"Recipe": {"chosen", "digests", "files", "has_word_vectors", "settings"}}
PUBLIC_MODULES = ("paperkin", "paperkin.evaluation", "paperkin.formats", "paperkin.web")
PRINTING = (
    "search пчёлы",
    "similar bees",
    "neighbours",
    "list",
    "show bees",
    "status",
    "method list",
    "evaluate mates --method bm25",
    "evaluate ratings counts.csv",
    "evaluate ratings counts.csv counts.csv",
    "evaluate qrels qrels.txt --method bm25",
    "evaluate coverage",
    "evaluate languages --method bm25",
    "study results pilot",
    "method add turned --kind procrustes --vectors ru=ru.vec --vectors en=en.vec "
    "--dictionary pairs.txt --test-dictionary pairs.txt",
    "duplicates",
)
INPUTS = {
    "counts.csv": "id,a,b\nbees,1,2\nhoney,3,3\n",
    "qrels.txt": "bees 0 honey 1\n",
    "ru.vec": "2 2\nпчела 1 0\nмёд 0 1\n",
    "en.vec": "2 2\nbee 0 1\nhoney 1 0\n",
    "pairs.txt": "пчела bee\nмёд honey\n",
}
# Keys that are data, such as a language's code, and not fields.
KEYED = ("texts", "languages", "citation", "options")


def pinned():
    lines = (line.partition(" | ") for line in PINNED.read_text(encoding="utf-8").splitlines())
    return {subject: items.split() for subject, _, items in lines}


def offered():
    return dict([*python_names(), *command_lines(), *route_lines(), *printed_fields()])


def lacking(surface, wanted):
    """The subjects and items of `wanted` that `surface` has not."""
    absent = [subject for subject in wanted if subject not in surface]
    return absent + [
        f"{subject} | {item}"
        for subject, items in wanted.items()
        for item in items
        if item not in surface.get(subject, items)
    ]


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


def command_lines():
    for name, command in commands():
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        items = [
            f"{place}:{p.name}{'...' * (p.nargs == -1)}{'?' * (not p.required)}"
            for place, p in enumerate(arguments, 1)
        ]
        items += sorted(flags(command))
        for option in options(command):
            flag, kind = option.opts[0], option.type_descriptor.annotation
            items += [f"{flag}={one}" for one in get_args(kind) if get_origin(kind) is Literal]
            items += [f"{flag}..."] * option.multiple
            items += [f"${option.envvar}"] * bool(option.envvar)
        yield name, items


def python_names():
    """Each import path, with the bases, attributes and signatures of what it gives."""
    modules = {
        subject.split()[1]: names
        for subject, names in pinned().items()
        if subject.startswith("from ")
    }
    modules |= {name: import_module(name).__all__ for name in PUBLIC_MODULES}
    for path, names in modules.items():
        module = import_module(path)
        found = {name: getattr(module, name) for name in names if hasattr(module, name)}
        yield f"from {path} import", list(found)
        for name, value in found.items():
            if inspect.isclass(value):
                yield from _class_lines(name, value)
            elif inspect.isfunction(value):
                yield f"{name}()", _parameters(value)


def _class_lines(name, kind):
    if is_typeddict(kind):
        yield f"class {name}", list(kind.__annotations__)
        return
    is_error = issubclass(kind, Exception)
    is_value = is_dataclass(kind) or issubclass(kind, tuple)
    own = {*dir(kind), *inspect.get_annotations(kind)} - UNPROMISED_MEMBERS.get(name, set())
    inherited = {
        *dir(Exception),
        *(n for b in (tuple, list) if issubclass(kind, b) for n in dir(b)),
    }
    names = sorted(n for n in own - inherited if not n.startswith("_"))
    # A value that may be unpacked can never gain a field, so only `Duplicate` promises that.
    is_by_name = issubclass(kind, tuple) and name != "Duplicate"
    protocols = [n for n in ("__len__", "__iter__", "__enter__") if n in own and not is_by_name]
    bases = [f"({base.__name__})" for base in kind.__mro__[1:-2] if is_error]
    yield f"class {name}", [*bases, *names, *protocols]
    if is_value or name == "Cluster" or (is_error and inspect.isfunction(kind.__init__)):
        yield f"{name}()", _parameters(kind)
    for method in names:
        if inspect.isfunction(member := getattr(kind, method, None)) or inspect.ismethod(member):
            yield f"{name}.{method}()", _parameters(member)


def _parameters(member):
    items = []
    parameters = [p for p in inspect.signature(member).parameters.values() if p.name != "self"]
    for place, p in enumerate(parameters, 1):
        mark = {p.VAR_POSITIONAL: f"{place}:*", p.VAR_KEYWORD: "**", p.KEYWORD_ONLY: ""}
        default = getattr(p.default, "__name__", None) or repr(p.default).replace(" ", "")
        items.append(
            mark.get(p.kind, f"{place}:") + p.name + f"={default}" * (p.default is not p.empty)
        )
    return items


def route_lines():
    """Each route with its parameters and, where OpenAPI describes them, its JSON fields."""
    routes = [route for router in ROUTERS for route in router.routes if route.path != UNPROMISED]
    described = get_openapi(title="Paperkin", version="1", routes=routes)
    for route in routes:
        for method in sorted(route.methods - {"HEAD"}):
            name = f"{method} {route.path_format}"
            operation = described["paths"].get(route.path_format, {}).get(method.lower(), {})
            yield name, sorted(_query_names(route.dependant.query_params))
            bodies = {
                "takes": operation.get("requestBody", {}),
                "gives": operation.get("responses", {}).get("200", {}),
            }
            for verb, body in bodies.items():
                schema = body.get("content", {}).get("application/json", {}).get("schema", {})
                if found := sorted(_described_fields(schema, described["components"]["schemas"])):
                    yield f"{name} {verb}", found
    yield "fields of a recommended paper", sorted(_FIELDS)


def _query_names(parameters):
    for parameter in parameters:
        yield from getattr(parameter.field_info.annotation, "model_fields", [parameter.alias])


def _described_fields(schema, schemas, prefix=""):
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    for name, inner in schema.get("properties", {}).items():
        yield prefix + name
        yield from _described_fields(inner, schemas, f"{prefix}{name}.")
    for inner in (
        schema.get("items"),
        schema.get("additionalProperties"),
        *schema.get("anyOf", ()),
    ):
        if isinstance(inner, dict):
            yield from _described_fields(inner, schemas, prefix)


def printed_fields():
    """The JSON fields and CSV columns that commands print for the kept library."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name, chdir(name):
        shutil.copytree(KEPT, "library")
        for file, content in INPUTS.items():
            Path(file).write_text(content, encoding="utf-8")
        for line in ("search пчёлы", "study results pilot", "study export pilot"):
            yield f"{line} --format csv", _columns(f"{line} --format csv")
        yield "export csv", _columns("export csv")
        for line in PRINTING:
            if line == "duplicates":
                with paperkin.Library.open("library") as library:
                    library.add(paperkin.Paper("copy", library.get("bees").texts))
            rows = map(json.loads, _printed(f"{line} --format jsonl").splitlines())
            yield f"{line} --format jsonl", sorted({f for row in rows for f in _json_fields(row)})


def _printed(line):
    arguments = ["--library", "library", *line.split()]
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert done.exit_code == 0 and done.stdout, (line, done.output)
    return done.stdout


def _columns(line):
    header = _printed(line).lstrip("\ufeff").splitlines()[0].replace('"', "")
    return [f"{place}:{name}" for place, name in enumerate(header.split(","), 1)]


def _json_fields(value, prefix=""):
    if isinstance(value, list):
        for each in value:
            yield from _json_fields(each, prefix)
    elif isinstance(value, dict):
        is_keyed = prefix.removesuffix(".") in KEYED
        for name, inner in value.items():
            if not is_keyed:
                yield prefix + name
            yield from _json_fields(inner, f"{prefix}{'*' if is_keyed else name}.")


if __name__ == "__main__":
    surface = offered()
    if lost := lacking(surface, pinned()):
        raise SystemExit("\n".join(["What is pinned may not be taken away:", *lost]))
    lines = (f"{subject} | {' '.join(items)}".rstrip(" |") for subject, items in surface.items())
    PINNED.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
