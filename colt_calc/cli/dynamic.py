"""Commands whose options come from data, built only when they are asked for."""

import copy
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, get_args

import typer
from rich.markup import escape
from typer.core import TyperCommand
from typer.models import OptionInfo

from colt_calc.cli.help import TidyCommand, TidyGroup
from colt_calc.cli.value_options import ValueOption
from colt_calc.errors import InputError, quoted
from colt_calc.registry.model import Registry
from colt_calc.registry.shadowing import PREFIX

Command = Callable[..., None]
WORDS = "colt.words"  # where a context's `meta` has the words after a group's name


def completing(words: Iterable[str]) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        return [word for word in words if word.startswith(incomplete)]

    return complete


def bound_option(registry: Registry, help: str) -> Any:
    return typer.Option(
        "--bound", metavar="ID", help=help, autocompletion=completing(registry.entries)
    )


def _giving_way(own: inspect.Parameter, taken: set[str]) -> inspect.Parameter:
    """Move a command's own flag from --x to --colt:x, if a registry's parameter is called x."""
    kind, info = (*get_args(own.annotation), None, None)[:2]
    if not isinstance(info, OptionInfo):
        return own
    # Inside Annotated, Typer keeps the first spelling as `default`.
    declared = [text for text in (info.default, *(info.param_decls or ())) if isinstance(text, str)]
    flags = "/".join(declared) or "--" + own.name.replace("_", "-")
    if taken.isdisjoint(flags.split("/")):
        return own

    def moved(text: str) -> str:
        return "/".join(f"--{PREFIX}{f[2:]}" if f in taken else f for f in text.split("/"))

    info = copy.copy(info)
    info.default, info.param_decls = ..., tuple(map(moved, declared or [flags]))
    return own.replace(annotation=Annotated[kind, info])


def _annotation(option: ValueOption) -> Any:
    shown: dict[str, Any] = {"help": escape(option.help), "rich_help_panel": "Parameters"}
    if option.switch:
        return Annotated[bool | None, typer.Option(option.switch, show_default=False, **shown)]
    info = typer.Option(
        *(f"--{name}" for name in (option.name, *option.aliases)),
        metavar=option.metavar,
        autocompletion=completing(option.choices) if option.choices else None,
        hidden=option.hidden,
        **shown,
    )
    return Annotated[list[str] | None, info]


def with_values(command: Command, options: Sequence[ValueOption]) -> Command:
    """Turn a command's first argument, `values`, into one flag for each option."""
    flags = [
        inspect.Parameter(
            f"value_{index}",
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=_annotation(option),
        )
        for index, option in enumerate(options)
    ]
    _, *own = inspect.signature(command).parameters.values()

    def with_flags(**arguments: Any) -> None:
        values = {}
        for flag, option in zip(flags, options, strict=True):
            typed = arguments.pop(flag.name)
            given: list[Any] = [typed] if isinstance(typed, bool) else [*dict.fromkeys(typed or ())]
            if len(given) > 1:
                both = " and ".join(map(quoted, given[:2]))
                raise InputError(f"--{option.name} was given twice, as {both}", "Keep one")
            if given:
                values[option.name] = given[0]
        command(values, **arguments)

    taken = {f"--{name}" for option in options for name in (option.name, *option.aliases)}
    own = [_giving_way(item, taken).replace(kind=inspect.Parameter.KEYWORD_ONLY) for item in own]
    with_flags.__signature__ = inspect.Signature([*flags, *own])  # type: ignore[attr-defined]
    with_flags.__annotations__ = {item.name: item.annotation for item in (*own, *flags)}
    with_flags.__doc__ = command.__doc__
    return with_flags


class Subcommand(NamedTuple):
    name: str
    function: Command
    help: str
    epilog: str = ""


def add_group(
    app: typer.Typer,
    name: str,
    *,
    help: str,
    metavar: str,
    summaries: Callable[[], Mapping[str, str]],
    build: Callable[[str], Subcommand],
    featured: Sequence[str] | None = None,
    epilog: str | None = None,
) -> None:
    """Add a command such as `colt bound ID`. `build` raises an InputError for an unknown name.

    Help lists only the `featured` names, if there are any, and completion offers all.
    """

    class Group(TidyGroup):
        _summaries: Mapping[str, str] | None = None  # set while only names and summaries are needed

        def list_commands(self, ctx: Any) -> list[str]:
            self._summaries = summaries()
            return list(self._summaries if ctx.resilient_parsing or not featured else featured)

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if self._summaries is not None:
                return TyperCommand(cmd_name, help=escape(self._summaries[cmd_name]))
            try:
                subcommand = build(cmd_name)
            except InputError:
                if ctx.resilient_parsing:
                    return None
                raise
            holder = typer.Typer(add_completion=False)
            holder.command(
                subcommand.name,
                cls=TidyCommand,
                help=escape(subcommand.help),
                epilog=escape(subcommand.epilog),
            )(subcommand.function)
            return typer.main.get_command(holder)

        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            # Flags may come before the name, which is then the first word that is no flag's value.
            if args and args[0].startswith("-") and args[0] not in ctx.help_option_names:
                known = summaries()
                place = next((i for i, word in enumerate(args) if word in known), None)
                if place is None and not ctx.resilient_parsing:
                    lister = "list --all" if featured else f"{name} --help"
                    raise InputError(
                        f"Name the {metavar} first", f"`colt {lister}` lists the choices"
                    )
                if place is not None:
                    args = [args[place], *args[:place], *args[place + 1 :]]
            ctx.meta[WORDS] = list(args)
            return super().parse_args(ctx, args)

    group = typer.Typer(
        cls=Group,
        help=help,
        epilog=epilog,
        no_args_is_help=True,
        subcommand_metavar=f"{metavar} ...",
    )
    group.callback()(lambda: None)
    app.add_typer(group, name=name)
