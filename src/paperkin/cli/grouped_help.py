"""`paperkin --help` lists the commands under the job that they serve."""

from typing import Any

from typer.core import TyperGroup

HEADINGS = {
    "Start": "demo add desk",
    "Find papers and people": "search similar neighbours reviewers person",
    "Look at the library": "status list show export",
    "Keep it right": "sync edit terms duplicates merge hide remove backup restore",
    "Serve it to readers": "serve topics searches publish",
    "Compare ranking methods": "method evaluate study",
}


class GroupedHelp(TyperGroup):
    """Typer groups commands only in its Rich help, and ours is plain text."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        column = max(map(len, self.commands))
        room = formatter.width - column - 4
        for heading, names in HEADINGS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [
                        (name.ljust(column), self.commands[name].get_short_help_str(room))
                        for name in names.split()
                    ]
                )
