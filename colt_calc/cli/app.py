"""The Typer application, built around the registry in use."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Annotated

import typer

from colt_calc.cli import completion, printing
from colt_calc.cli.commands import COMMANDS, declared
from colt_calc.cli.near_misses import pointer
from colt_calc.cli.typer_commands import LazyGroup
from colt_calc.commands import Command, Group
from colt_calc.errors import InputError, did_you_mean, quoted
from colt_calc.registry.loading import load
from colt_calc.version import __version__

_HELP = "How many examples suffice? A calculator for computational learning theory."


def _version(wanted: bool) -> None:
    if wanted:
        printing.write(f"colt {__version__}\n")
        raise typer.Exit


def _build(arguments: Sequence[str], paths: Sequence[str]) -> typer.Typer:
    registry = load(paths)

    def command(name: str) -> Command | Group:
        if name in COMMANDS:
            return declared(name, registry)
        fix = did_you_mean(name, COMMANDS, "See `colt --help`")
        raise pointer(registry, arguments) or InputError(f"There is no command {quoted(name)}", fix)

    class Root(LazyGroup):
        record = Group(
            _HELP, "COMMAND", lambda: {n: row[1] for n, row in COMMANDS.items()}, command
        )
        panels = MappingProxyType({name: row[2] for name, row in COMMANDS.items()})

    app = typer.Typer(
        cls=Root,
        help=_HELP,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"], "obj": registry},
    )

    # The entry point has already taken --registry out; it is declared here for --help.
    @app.callback()
    def shared(
        registry: Annotated[
            str | None,
            typer.Option(
                metavar="FILE",
                help="Add a course's own bounds, on any command. Or set COLT_REGISTRY.",
            ),
        ] = None,
        version: Annotated[
            bool,
            typer.Option("--version", callback=_version, is_eager=True, help="Show the version."),
        ] = False,
    ) -> None:
        pass

    return app


def run(arguments: Sequence[str], paths: Sequence[str]) -> int:
    if completion.is_completing():
        paths = completion.typed_registries()
    command = typer.main.get_command(_build(arguments, paths))
    try:
        code = command.main(list(arguments), prog_name="colt", standalone_mode=False)
    except (typer.Abort, SystemExit) as exit:
        # Typer takes these two for the user's doing, wherever they come from.
        if isinstance(exit.__context__, EOFError | BrokenPipeError):
            raise exit.__context__ from None
        if isinstance(exit, typer.Abort):
            return 130
        raise
    except typer.TyperException as error:
        raise pointer(load(paths), arguments) or _usage_error(error) from None
    return code if isinstance(code, int) else 0


def _usage_error(error: Exception) -> InputError:
    context = getattr(error, "ctx", None)
    where = f"See `{context.command_path} --help`" if context else ""
    # Typer exports no class for an unknown option, the one error that has both of these.
    if context and hasattr(error, "option_name") and hasattr(error, "possibilities"):
        flag = error.option_name
        known = [name for option in context.command.get_params(context) for name in option.opts]
        hint = did_you_mean(flag.lstrip("-"), [name.lstrip("-") for name in known if "--" in name])
        hint = hint.replace("mean ", "mean --").replace(" or ", " or --")
        return InputError(f"There is no option {flag[:60]} here", f"{hint} {where}".lstrip())
    message = getattr(error, "format_message", error.__str__)()
    return InputError(message[:400].rstrip("."), where)
