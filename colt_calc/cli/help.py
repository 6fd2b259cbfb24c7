"""Typer's commands, tidied: switches show no type, and commands are grouped by who uses them."""

from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from colt_calc.cli.completion import split_unfinished

# Each summary fits a line at 60 columns, so that all the commands share one screen.
_USERS = {
    "For everyone": {
        "bound": "Evaluate one: colt bound vc --d 3 --eps 0.1",
        "invert": "Solve a bound for another parameter.",
        "compare": "Rank every bound for one problem.",
        "list": "List the bounds, or search them.",
        "show": "Explain a bound, and give its source.",
    },
    "For students": {
        "class": "Find a class's size and VC dimension.",
        "trace": "Run a learner on your table, step by step.",
        "eval": "Give the certified value of any expression.",
        "check": "Mark one answer, and name the slip.",
    },
    "For teaching": {
        "assignment": "Give an assignment's key, or its sheets.",
        "grade": "Mark a table of answers, or an export.",
        "registry": "Work with registry files.",
    },
    "For research and scripts": {
        "simulate": "Run a learner and test its bound.",
        "sweep": "Tabulate bounds over a range.",
        "batch": "Answer each row of a table.",
    },
}
_PANELS = {name: panel for panel, names in _USERS.items() for name in names}


def _without_bool(parameters: list[Any]) -> list[Any]:
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class TidyCommand(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        # Typer keeps a docstring's line breaks, which would fall in mid-line on the screen.
        paragraphs = (self.help or "").split("\n\n")
        self.help = "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
        super().format_help(ctx, formatter)

    def get_params(self, ctx: Any) -> list[Any]:
        return _without_bool(super().get_params(ctx))


class TidyGroup(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_bool(super().get_params(ctx))

    def make_context(
        self, info_name: str | None, args: list[str], parent: Any = None, **extra: Any
    ) -> Any:
        # Completion reads the line for itself, and so still has --registry in it.
        return super().make_context(info_name, split_unfinished(args)[0], parent, **extra)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # Typer would do this by an error, of a class that it keeps private.
        if not args and self.no_args_is_help and not ctx.resilient_parsing:
            typer.echo(ctx.get_help(), nl=False)
            raise typer.Exit(2)
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: Any) -> list[str]:
        first = [name for name in _PANELS if name in self.commands]
        return [*first, *sorted(self.commands.keys() - first, reverse=True)]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        command: Any = super().get_command(ctx, cmd_name)
        if command is not None and ctx.parent is None and (panel := _PANELS.get(cmd_name)):
            command.rich_help_panel, command.short_help = panel, _USERS[panel][cmd_name]
        return command
