"""A command's record, turned into a command of Typer's."""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Annotated, Any, Literal

import typer
from rich.markup import escape
from typer.core import TyperCommand, TyperGroup, TyperOption

from colt_calc.cli import completion
from colt_calc.commands import Command, Group, Option, with_complements
from colt_calc.errors import InputError, quoted
from colt_calc.registry.format1 import PREFIX

_WORDS, _ANY_FLAGS = "colt.words", "colt.flags"  # keys of a context's `meta`
_SWITCHES = ("switch", "yes-no")


def typer_command(name: str, record: Command | Group) -> Any:
    if isinstance(record, Group):
        return _typer_group(name, record)
    # Typer keeps a text's line breaks, which would fall in mid-line on the screen.
    help = "\n\n".join(" ".join(paragraph.split()) for paragraph in record.help.split("\n\n"))
    holder = typer.Typer(add_completion=False)
    holder.command(
        name,
        cls=_AnyFlagCommand if record.takes_any_flag else _Command,
        help=escape(help),
        epilog=escape(record.epilog()),
    )(_function(record))
    return typer.main.get_command(holder)


def _function(command: Command) -> Callable[..., None]:
    """Return a function whose signature tells Typer of every option."""
    parameters = with_complements(command.parameters() if command.parameters else ())
    taken = {name for option in parameters for name in (option.name, *option.aliases)}
    kinds: dict[str, Any] = {f"value_{i}": _parameter(flag) for i, flag in enumerate(parameters)}
    kinds |= {option.key: _own(option, taken) for option in command.options}

    def function(ctx: typer.Context, **typed: Any) -> None:
        given = [(option, typed.pop(f"value_{i}")) for i, option in enumerate(parameters)]
        values = _as_typed(given, ctx.meta[_WORDS]) | ctx.meta.get(_ANY_FLAGS, {})
        settings = {key: value for key, value in typed.items() if value is not None}
        raise typer.Exit(command.call(values, settings))

    required = {"ctx", *(option.key for option in command.options if option.required)}
    function.__annotations__ = kinds = {"ctx": typer.Context, **kinds}
    function.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter(
                key,
                inspect.Parameter.KEYWORD_ONLY,
                default=inspect.Parameter.empty if key in required else None,
                annotation=kind,
            )
            for key, kind in kinds.items()
        ]
    )
    return function


def _shown(option: Option) -> dict[str, Any]:
    complete: Any = completion.completing(option.choices) if option.choices else None
    return {
        "help": escape(option.help),
        "metavar": option.placeholder,
        "hidden": option.hidden,
        "rich_help_panel": option.panel,
        "show_default": False,
        "autocompletion": completion.targets if option.name == "for" else complete,
    }


def _flags(option: Option, taken: Collection[str] = ()) -> list[str]:
    """A command's own --x becomes --colt:x, if a registry's parameter is called x."""
    flags = [f"--{PREFIX * (name in taken)}{name}" for name in (option.name, *option.aliases)]
    if option.type == "yes-no":
        flags[0] += f"/--no-{option.name}"
    return [*flags, *filter(None, [option.short])]


def _parameter(option: Option) -> Any:
    """Typer would keep the last of a repeated flag, so it is asked for them all."""
    option = option._replace(panel=option.panel or "Parameters")
    kind: Any = bool | None if option.type in _SWITCHES else list[str] | None
    return Annotated[kind, typer.Option(*_flags(option), **_shown(option))]


def _own(option: Option, taken: Collection[str]) -> Any:
    kinds: dict[str, Any] = {"switch": bool, "yes-no": bool, "count": int, "texts": list[str]}
    kind = kinds.get(option.type, str)
    if option.type == "choice":
        kind = Literal[tuple(option.choices)]
    if option.is_argument:
        return Annotated[kind | None, typer.Argument(**_shown(option))]
    info = typer.Option(*_flags(option, taken), case_sensitive=False, **_shown(option))
    return Annotated[kind | None, info]


def _as_typed(given: Sequence[tuple[Option, Any]], words: Sequence[str]) -> dict[str, Any]:
    """Restore the user's spelling and order, which messages follow and Typer does not keep."""
    flags, found = [word.partition("=")[0] for word in words], []
    for option, value in given:
        if isinstance(value, list) and option.type != "texts":
            value, *others = dict.fromkeys(value)
            if others:
                both = f"{quoted(value)} and {quoted(others[0])}"
                raise InputError(f"--{option.name} was given twice, as {both}", "Keep one")
        if value is not None:
            names = [name for name in (option.name, *option.aliases) if f"--{name}" in flags]
            place = flags.index(f"--{names[0]}") if names else len(flags)
            found.append((place, names[0] if names else option.name, value))
    return {name: value for _, name, value in sorted(found, key=lambda item: item[0])}


def _without_bool(parameters: list[Any]) -> list[Any]:
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_bool(super().get_params(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta[_WORDS] = list(args)
        # Typer would keep only the last. That suits an alias that sets the output, and no question.
        given = [] if ctx.resilient_parsing else self.make_parser(ctx).parse_args(list(args))[2]
        for option in (own for own in given if isinstance(own, TyperOption)):
            is_single = not (option.multiple or option.is_flag)
            if is_single and given.count(option) > 1 and option.rich_help_panel != "Output":
                raise InputError(f"{option.opts[0]} was given twice", "Give it once")
        return super().parse_args(ctx, args)


class _AnyFlagCommand(_Command):
    """Takes out the flags that it does not know. A plain word may start with a minus."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["EXPR [--NAME VALUE ...] [OPTIONS]"]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_switch = {
            flag: getattr(option, "is_flag", False)
            for option in self.get_params(ctx)
            for flag in option.opts
            if flag.startswith("-")
        }
        own, words, values = [], [], dict[str, str]()
        rest = iter(args)
        for word in rest:
            flag, equals, text = word.partition("=")
            if flag in is_switch:
                own += [word] if equals or is_switch[flag] else [word, next(rest, "")]
            elif word.startswith("--") and word[2:3].isalpha():
                if flag[2:] in values:
                    raise InputError(f"{flag[:60]} was given twice", "Keep one")
                values[flag[2:]] = text if equals else next(rest, "")
            elif word != "--":
                words.append(word)
        ctx.meta[_ANY_FLAGS] = values
        return super().parse_args(ctx, [*own, "--", *words])


class LazyGroup(TyperGroup):
    """Builds only the command that is called. Help and completion need no more than summaries."""

    record: Group
    panels: Mapping[str, str] = {}
    _summaries: Mapping[str, str] | None = None  # set while they are being listed

    def get_params(self, ctx: Any) -> list[Any]:
        return _without_bool(super().get_params(ctx))

    def make_context(
        self, info_name: str | None, args: list[str], parent: Any = None, **extra: Any
    ) -> Any:
        # Completion reads the line for itself, and so still has --registry in it.
        words = completion.split_unfinished(args)[0]
        return super().make_context(info_name, words, parent, **extra)

    def list_commands(self, ctx: Any) -> list[str]:
        self._summaries = self.record.summaries()
        return list(
            self._summaries if ctx.resilient_parsing else self.record.featured or self._summaries
        )

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if self._summaries is not None:
            help, panel = escape(self._summaries[cmd_name]), self.panels.get(cmd_name)
            return TyperCommand(cmd_name, help=help, short_help=help, rich_help_panel=panel)
        try:
            return typer_command(cmd_name, self.record.command(cmd_name))
        except InputError:
            if ctx.resilient_parsing:
                return None
            raise

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not args and not ctx.resilient_parsing:
            # Typer would do this by an error, of a class that it keeps private.
            typer.echo(ctx.get_help(), nl=False)
            raise typer.Exit(2)
        # Flags may come before the name, which is then the first word that is no flag's value.
        if ctx.parent and args and args[0].startswith("-") and args[0] not in ctx.help_option_names:
            known = self.record.summaries()
            place = next((i for i, word in enumerate(args) if word in known), None)
            if place is not None:
                args = [args[place], *args[:place], *args[place + 1 :]]
            elif not ctx.resilient_parsing:
                lister = "list --all" if self.record.featured else f"{self.name} --help"
                fix = f"`colt {lister}` lists the choices"
                raise InputError(f"Name the {self.record.metavar} first", fix)
        return super().parse_args(ctx, args)


def _typer_group(name: str, record: Group) -> Any:
    holder = typer.Typer(
        name=name,
        cls=type("Group", (LazyGroup,), {"record": record}),
        help=record.help,
        epilog=record.epilog,
        subcommand_metavar=f"{record.metavar} ...",
        add_completion=False,
    )
    holder.callback()(lambda: None)
    return typer.main.get_command(holder)
