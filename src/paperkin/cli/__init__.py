"""The command line. Heavy imports happen inside the commands, to keep its start quick."""

from paperkin.cli.app import main

__all__ = ["main"]
