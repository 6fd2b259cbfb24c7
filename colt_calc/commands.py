"""The records that declare a command and its options.

Typer, the quick reader of ordinary lines and the help are all made from these.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from colt_calc.errors import listed
from colt_calc.registry import domains
from colt_calc.registry.model import Entry, Parameter, Registry

# `integer` and `real` are expressions, read exactly, and `reals` has colons between several.
# `count` is a plain whole number, `texts` may be repeated, and `yes-no` has a --no- form.
OptionType: TypeAlias = Literal[
    "integer", "real", "reals", "count", "choice", "file", "text", "texts", "switch", "yes-no"
]
T = TypeVar("T")
_METAVARS = {"integer": "N", "count": "N", "real": "X", "reals": "X", "file": "FILE"}
# Help lists these, and says that each bound's own flags work as well.
_COMMON_FLAGS = ("m", "eps", "accuracy", "delta", "confidence", "H", "d")
_USUAL_BOUNDS = ("finite", "agnostic", "vc", "vc-uniform", "lower", "holdout-exact", "halving")


class Option(NamedTuple):
    name: str
    meaning: str
    type: OptionType = "text"
    domain: str = "[1, inf)"
    default: str | None = None
    choices: Collection[str] = ()  # beside any type but `choice`, only for shell completion
    aliases: Sequence[str] = ()
    complement: str | None = None  # the name of one minus this option
    metavar: str = ""
    short: str = ""  # such as -q
    keyword: str = ""  # in the command's function, if not the name
    panel: str | None = None  # of the help
    hidden: bool = False
    required: bool = False
    is_argument: bool = False  # a plain word, and not a flag

    @property
    def key(self) -> str:
        return self.keyword or self.name.replace("-", "_")

    @property
    def placeholder(self) -> str:
        return self.metavar or _METAVARS.get(self.type, "NAME")

    @property
    def parameter(self) -> Parameter:
        """The option as the calculator knows a number, to be read in the same way."""
        kind: Literal["integer", "real"] = "integer" if self.type == "integer" else "real"
        return Parameter(
            self.name, self.meaning, kind, self.domain, self.default, self.aliases, self.complement
        )

    @property
    def help(self) -> str:
        text = self.meaning[:1].upper() + self.meaning[1:]
        if self.type in ("integer", "real", "reals"):
            text += f": {domains.in_words(self.parameter)}"
        elif self.type == "choice":
            text += f": {listed(self.choices, 'or')}"
        return f"{text}. Default: {self.default}." if self.default else f"{text}."


class Command(NamedTuple):
    """`run` is given the options by keyword, and returns an exit code or None for 0.

    If there are `parameters`, it is first given those that were typed, under the user's spelling.
    """

    run: Callable[..., int | None]
    help: str
    options: Sequence[Option]
    parameters: Callable[[], Iterable[Option]] | None = None
    epilog: Callable[[], str] = str  # a function, to spare each ordinary call the work
    takes_any_flag: bool = False  # as a parameter, as `eval` does

    def call(self, values: Mapping[str, object], settings: Mapping[str, object]) -> int:
        return self.run(*[with_whole_rule(values)] * bool(self.parameters), **settings) or 0


class Group(NamedTuple):
    """A command whose first word chooses the rest, such as `colt bound ID`."""

    help: str
    metavar: str
    summaries: Callable[[], Mapping[str, str]]  # of each choice
    command: Callable[[str], "Command | Group"]  # raises an InputError for an unknown choice
    featured: Sequence[str] = ()  # if help should list only some
    epilog: str = ""


FORMATS = ("pretty", "value", "json", "csv", "latex", "markdown")
FORMAT = Option("format", "the output's form", "choice", choices=FORMATS, panel="Output")
QUIET = Option("quiet", "drop notes and warnings", "switch", short="-q", panel="Output")
DIGITS = Option(
    "digits", "significant digits of a real answer", "count", default="6", panel="Output"
)
FORCE = Option(
    "force", "answer outside the theorem's conditions, with no guarantee", "switch", panel="Output"
)
PLOT = Option("plot", "save a plot: .png, .svg or .pdf", "file", panel="Output")
OUTPUT = Option(
    "output",
    "write a .csv, .tsv, .jsonl, .xlsx, .md or .tex file",
    "file",
    short="-o",
    panel="Output",
)
SOLVE_FOR = Option("for", "the parameter to solve for", keyword="target")
TABLE = Option(
    "file", "CSV, TSV, JSON Lines or xlsx", "file", default="standard input", is_argument=True
)
ENCODING = Option("encoding", "the file's encoding, such as cp1250, if it is not UTF-8")
INPUTS = Option("inputs", "a rule's inputs", default="those of x, y and z", metavar="NAMES")
WHERE = Option("where", "what a rule's names must meet, as in 'x, a in 1..5'", metavar="CONDITION")
PRINTING = (FORMAT, QUIET)
ANSWERING = (FORCE, FORMAT, DIGITS, QUIET)
# What can be said of a table of examples.
READING = (
    Option("label", "the label's column (by default the last)"),
    Option("positive", "the positive label, which stands against all the others", metavar="VALUE"),
    Option("attributes", "learn from these columns only", metavar="A,B"),
    Option("header", "whether the first row names the columns, where colt cannot tell", "yes-no"),
    ENCODING,
)


def bound_option(registry: Registry, meaning: str = "the bound for rows that name none") -> Option:
    return Option("bound", meaning, choices=registry.entries, metavar="ID")


def class_options(registry: Registry, taken: Collection[str] = ()) -> list[Option]:
    """Return --class, and those of a rule's flags that no parameter has `taken`."""
    meaning = (
        "in place of H or d: a named class, such as k-cnf:n=10,k=2, or a rule. See `colt class`"
    )
    own = [option for option in (WHERE, INPUTS) if option.name not in taken]
    return [Option("class", meaning, choices=registry.classes, metavar="SPEC"), *own]


def may_be_rule(spec: str) -> bool:
    """Every rule compares something, and a named class has no such sign before its colon."""
    return bool(re.search(r"[<>=≤≥≠∈∉⩽⩾]|\sin\b", spec.partition(":")[0]))


def with_whole_rule(values: Mapping[str, T]) -> dict[str, T | str]:
    """Make a rule's --where and --inputs part of --class, as they are in a cell of a table."""
    found: dict[str, T | str] = dict(values)
    if may_be_rule(str(values.get("class", ""))):
        for flag, words in (("where", "where"), ("inputs", "with inputs")):
            if (text := found.pop(flag, None)) is not None:
                found["class"] = (
                    f"{found['class']} {words} {text if isinstance(text, str) else ','.join(text)}"  # type: ignore[arg-type]
                )
    return found


def with_complements(options: Iterable[Option]) -> list[Option]:
    """Give each complement a flag of its own."""
    flags = []
    for option in options:
        flags.append(option._replace(complement=None))
        if option.complement:
            meaning = f"1 - {option.name}, as in 95%"
            flags.append(Option(option.complement, meaning, metavar="X", hidden=option.hidden))
    return flags


def parameter_option(parameter: Parameter) -> Option:
    name, meaning, kind, domain, default, aliases, complement, *_ = parameter
    option = Option(name, meaning, "text", domain, default, (), aliases, complement)
    if kind == "integer" or kind == "real":
        return option._replace(type=kind)
    return option._replace(meaning=f"{meaning}: {domains.in_words(parameter)}", metavar="EXPR")


def _entry_options(registry: Registry, entry: Entry, hidden: str) -> list[Option]:
    flags = [
        parameter_option(parameter)._replace(hidden=name == hidden)
        for name, parameter in entry.parameters.items()
    ]
    if entry.takes_class:
        taken = [name for parameter in entry.parameters.values() for name in parameter.spellings]
        is_refused = bool(entry.refuses_class)
        flags += [flag._replace(hidden=is_refused) for flag in class_options(registry, taken)]
    return flags


def registry_options(registry: Registry) -> list[Option]:
    """Return a flag for each spelling of each parameter, for a command that may meet any bound."""
    used = [p for entry in registry.entries.values() for p in entry.parameters.values()]
    shared = [registry.parameters.get(parameter.name, parameter) for parameter in used]
    meanings: dict[str, dict[str, Option]] = {}
    for option in with_complements(map(parameter_option, [*shared, *used])):
        for spelling in (option.name, *option.aliases):
            meanings.setdefault(spelling, {}).setdefault(option.name, option)
    flags: dict[str, Option] = {}
    for spelling, found in meanings.items():
        # A spelling that bounds disagree on is a flag apart, for each to read in its way.
        name = next(iter(found)) if len(found) == 1 else spelling
        flag = flags.get(name) or next(iter(found.values()))._replace(name=name, aliases=())
        aliases = [*flag.aliases, *{spelling} - {name}]
        flags[name] = flag._replace(aliases=aliases, hidden=name not in _COMMON_FLAGS)
    return [*flags.values(), *class_options(registry, meanings)]


def entry_group(
    registry: Registry,
    name: str,
    help: str,
    run: Callable[..., int | None],
    options: Sequence[Option],
) -> Group:
    """Declare a command that takes a bound's id, and then that bound's own flags."""

    def summaries() -> dict[str, str]:
        titles = {id: entry.title for id, entry in registry.entries.items()}
        return titles | {alias: f"The same as {id}" for alias, id in registry.aliases.items()}

    def command(id: str) -> Command:
        entry = registry.entry(id)
        formula = entry.inequality or f"{entry.gives}: {entry.formula}"
        return Command(
            partial(run, registry, entry),
            f"{entry.title}\n\n{formula}",
            options,
            partial(_entry_options, registry, entry, hidden=entry.gives * (name == "bound")),
            lambda: f"For example, {entry.example_command} gives {entry.example.answer}.",
        )

    featured = list(dict.fromkeys([*_USUAL_BOUNDS, *registry.course_bounds]))
    epilog = f"colt list --all has every bound, and colt {name} ID --help its flags."
    return Group(help, "ID", summaries, command, featured, epilog)
