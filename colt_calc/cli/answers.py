"""`colt bound` and `colt invert`."""

from collections.abc import Callable
from typing import Annotated

import typer

from colt_calc.calculator.posing import LEFT_OUT
from colt_calc.calculator.solve import DIGITS
from colt_calc.cli import options
from colt_calc.cli.answering import answer
from colt_calc.cli.dynamic import WORDS, Command, Subcommand, add_group, with_values
from colt_calc.cli.value_options import entry_options
from colt_calc.registry.model import Entry, Registry
from colt_calc.reports.catalog import example_command

_FEATURED = ("finite", "agnostic", "vc", "vc-uniform", "lower", "holdout-exact", "halving")

Steps = Annotated[
    bool,
    typer.Option("--steps", help="Show a worked solution.", rich_help_panel=options.PANEL),
]
Symbolic = Annotated[
    bool,
    typer.Option("--symbolic", help="Show the closed form.", rich_help_panel=options.PANEL),
]


def add_entry_group(
    app: typer.Typer,
    registry: Registry,
    name: str,
    help: str,
    command: Callable[[Registry, Entry], Command],
) -> None:
    """Add a command that takes a bound's id, and then that bound's own flags."""

    def build(id: str) -> Subcommand:
        entry = registry.entry(id)
        gives = entry.parameters[entry.gives]
        flags = [
            flag._replace(hidden=name == "bound" and flag.name in gives.spellings)
            for flag in entry_options(registry, entry)
        ]
        formula = entry.inequality or f"{entry.gives}: {entry.formula}"
        return Subcommand(
            entry.id,
            with_values(command(registry, entry), flags),
            f"{entry.title}\n\n{formula}",
            f"For example, {example_command(entry)} gives {entry.example.answer}.",
        )

    def summaries() -> dict[str, str]:
        titles = {id: entry.title for id, entry in registry.entries.items()}
        return titles | {alias: f"The same as {id}" for alias, id in registry.aliases.items()}

    add_group(
        app,
        name,
        help=help,
        metavar="ID",
        summaries=summaries,
        build=build,
        featured=list(dict.fromkeys([*_FEATURED, *registry.course_bounds])),
        epilog=f"colt list --all has every bound, and colt {name} ID --help its flags.",
    )


def register(app: typer.Typer, registry: Registry) -> None:
    add_entry_group(app, registry, "bound", "Evaluate a bound.", _bound)
    add_entry_group(app, registry, "invert", "Solve a bound for another parameter.", _invert)


def _as_typed(ctx: typer.Context, entry: Entry, values: dict[str, str]) -> dict[str, str]:
    """Restore the user's spelling and order, which messages follow and Typer does not keep."""
    names = {alias: p.name for p in entry.parameters.values() for alias in p.aliases}
    left, typed = dict(values), {}
    for word in ctx.meta[WORDS]:
        spelling = word.partition("=")[0][2:]
        if word.startswith("--") and (name := names.get(spelling, spelling)) in left:
            typed[spelling] = left.pop(name)
    return typed | left


def _bound(registry: Registry, entry: Entry) -> Command:
    def bound(
        values: dict[str, str],
        ctx: typer.Context,
        steps: Steps = False,
        force: options.Force = False,
        format: options.Format = None,
        digits: options.Digits = DIGITS,
        quiet: options.Quiet = False,
    ) -> None:
        answer(
            registry,
            entry,
            _as_typed(ctx, entry, values),
            steps=steps,
            force=force,
            format=format,
            digits=digits,
            quiet=quiet,
        )

    return bound


def _invert(registry: Registry, entry: Entry) -> Command:
    def invert(
        values: dict[str, str],
        ctx: typer.Context,
        target: options.SolveFor = None,
        steps: Steps = False,
        symbolic: Symbolic = False,
        force: options.Force = False,
        format: options.Format = None,
        digits: options.Digits = DIGITS,
        quiet: options.Quiet = False,
    ) -> None:
        answer(
            registry,
            entry,
            _as_typed(ctx, entry, values),
            target or LEFT_OUT,
            steps=steps,
            symbolic=symbolic,
            force=force,
            format=format,
            digits=digits,
            quiet=quiet,
        )

    return invert
