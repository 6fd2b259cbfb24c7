"""The frozen form of a registry. Formulas are kept as text and parsed when first used."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.tree import Node, substitute
from colt_calc.errors import Fault, InputError, did_you_mean, first_few, quoted

Kind: TypeAlias = Literal["sufficient", "necessary", "upper", "lower", "order", "approximate"]
Search: TypeAlias = Literal["lasting", "first", "last"]
Standing: TypeAlias = Literal["printed", "corrected", "derived", "literature"]


class Parameter(NamedTuple):
    name: str
    meaning: str
    type: Literal["integer", "real", "function", "list"]
    domain: str  # an interval, such as "(0, 1]" or "[1, inf)"
    default: str | None = None
    aliases: Sequence[str] = ()
    complement: str | None = None  # the name of one minus this parameter
    vacuous: bool = False  # an answer of 1 or more promises nothing, but is still reported
    argument: str | None = None  # for a function: the name of its variable
    requires: Sequence[str] = ()  # for a function: what every value used must meet

    @property
    def flag(self) -> str:
        hyphenated = self.name.replace("_", "-")
        return f"--{hyphenated if hyphenated in self.aliases else self.name}"

    @property
    def spellings(self) -> list[str]:
        """Every name under which a value for it can be given."""
        return [self.name, *self.aliases, *filter(None, [self.complement])]


ERRORS = Parameter("k", "errors on the sample", "integer", "[0, inf)")


class Trend(NamedTuple):
    """How an entry's answer moves as one parameter grows."""

    direction: Literal["up", "down", "none"]
    # eventually: only for large values. roughly: with a sawtooth on top.
    manner: Literal["always", "eventually", "roughly"] = "always"
    within: str | None = None  # a relation outside which the trend is not claimed
    reason: str = ""  # why there is no direction


class Erratum(NamedTuple):
    title: str
    printed: str
    problem: str


class Example(NamedTuple):
    inputs: Mapping[str, str]
    answer: str


class Comparison(NamedTuple):
    """How an entry takes part in `compare`."""

    guarantees: Sequence[str]
    given: Mapping[str, str]  # parameters that the comparison fixes
    # What else must be true, in words. Without a `when`, only a class's `bounds` can grant it.
    needs: str | None
    when: str | None = None  # a relation in the class's d, H and traits
    takes: Mapping[str, str] = {}  # parameters, as formulas in the same


class Teeth(NamedTuple):
    """What lets a search find the last failure of a sawtooth."""

    step: str  # a helper that never falls as the answer grows, and whose rise never helps
    end: str  # a formula for a value from which the inequality is proved to hold


class Companion(NamedTuple):
    """Another entry's answer, reported beside this one's."""

    bound: str
    given: Mapping[str, str]  # its inputs that differ, as formulas in this entry's
    meaning: str
    # With this, it and the answer are the ends of an interval, and this names the answer's end.
    opposite: str | None = None


class Entry(NamedTuple):
    id: str
    title: str
    aliases: Sequence[str]
    topic: str
    keywords: Sequence[str]  # further words by which `colt list` finds it
    gives: str
    kind: Kind
    formula: str | None  # for `gives`; an implicit entry has an inequality instead
    inequality: str | None
    search: Search  # which solution of a sawtooth inequality is meant
    where: Mapping[str, str]
    reports: Mapping[str, str]  # the names of `where` that come with the answer, and their meaning
    best: Mapping[str, str]  # a free parameter, and its candidates for i = 1, 2, ...
    parameters: Mapping[str, Parameter]  # all of them, `gives` included
    conditions: Sequence[str]
    monotone: Mapping[str, Trend]
    limit: str | None  # a relation past which `fallback` answers instead
    fallback: str | None
    guarantee: str  # one sentence, with {name} for each value
    learner: str | None  # in words
    learner_id: str | None  # a key of the registry's learners, if the words are those of one
    source: str
    standing: Standing
    errata: Sequence[Erratum]
    note: str | None
    family: str | None  # the name that this entry and its variants share
    refuses_class: str | None
    compare: Comparison | None
    example: Example
    teeth: Teeth | None = None
    steer: bool = False  # whether plain floats look for the answer first
    companions: Mapping[str, Companion] = {}
    gap: str | None = None  # if eps is a gap, its sides. Then the errors k give the ends
    solved_for: Mapping[str, str] = {}  # a note for whoever solves for this name
    replaces: bool = False  # whether an earlier file has another formula under this id
    places: Mapping[str, str] = {}  # the file and line of each default that a course declares
    fault: Fault | None = None  # a mistake, with its line, that stops this entry but not its file
    faults_if_open: Mapping[str, Fault] = {}  # mistakes that matter only if this name has no value

    @property
    def statement(self) -> Node:
        """The entry as one relation, the way its source prints it."""
        if self.formula is None:
            return parse(self.inequality or "")
        return ("<=" if self.kind in ("upper", "lower") else ">=", self.gives, parse(self.formula))

    def flag(self, spelling: str) -> str:
        return self.parameters[spelling].flag if spelling in self.parameters else f"--{spelling}"

    @property
    def example_command(self) -> str:
        from shlex import quote

        flags = (f"{self.flag(name)} {quote(x)}" for name, x in self.example.inputs.items())
        return " ".join(["colt bound", self.id, *flags])

    @property
    def ends(self) -> dict[str, str]:
        """The ends for true error that a bound on a gap gives, and their meaning."""
        high = {"high": "upper end for true error"} if self.gap else {}
        return ({"low": "lower end for true error"} if self.gap == "two-sided" else {}) | high

    @property
    def promises(self) -> bool:
        """Whether it is a theorem with all its constants."""
        return self.kind not in ("order", "approximate")

    @property
    def takes_class(self) -> bool:
        return any(name in self.parameters and name != self.gives for name in ("H", "d"))

    def expand(self, node: Node) -> Node:
        """Replace the names that `where` defines by their definitions."""
        for name, definition in reversed(list(self.where.items())):
            node = substitute(node, {name: parse(definition)})
        return node


class Measure(NamedTuple):
    """A class's size, VC dimension or growth function."""

    formula: str  # "inf" for an infinite one
    exact: bool  # otherwise an upper bound
    when: str | None


class Count(NamedTuple):
    """A further number that describes a class, such as that of its instances."""

    formula: str
    meaning: str


class Application(NamedTuple):
    """A bound for a special learner that a class admits."""

    given: Mapping[str, str]
    learner: str | None
    learner_id: str | None
    when: str | None


class HypothesisClass(NamedTuple):
    id: str
    title: str
    parameters: Mapping[str, Parameter]
    conditions: Sequence[str]
    # For each of H, d and growth, the first measure whose `when` holds.
    measures: Mapping[str, Sequence[Measure]]
    bounds: Mapping[str, Sequence[Application]]  # likewise
    note: str | None
    example: Mapping[str, str]  # `spec`, and the expected H and d
    fault: Fault | None = None  # as for an entry
    aliases: Mapping[str, Mapping[str, str]] = {}  # other names, and the values that each implies
    counts: Mapping[str, Count] = {}
    traits: Mapping[str, str] = {}  # numbers that lower bounds take; 0 where not declared


class Guarantee(NamedTuple):
    """A promise that several entries make, so that their sizes can be ranked."""

    setting: str
    statement: str
    # With this it is about k training errors, and the bounds on that gap join it with k/m added.
    gap: str | None = None


class Inheritance(NamedTuple):
    """What a course's declaration takes from an earlier one of the same name."""

    owner: str  # such as "bounds.tree"; empty for a shared declaration
    parameter: str
    values: Mapping[str, object]


class Registry(NamedTuple):
    entries: Mapping[str, Entry]
    aliases: Mapping[str, str]
    parameters: Mapping[str, Parameter]
    classes: Mapping[str, HypothesisClass]
    guarantees: Mapping[str, Guarantee]
    errata: Mapping[str, Erratum]
    learners: Mapping[str, str]
    inheritances: Sequence[Inheritance] = ()
    course_bounds: Sequence[str] = ()  # the ids that come from files other than the built-in one
    course_classes: Sequence[str] = ()
    # For d and for H, the traits of the hardest class of which only that is known.
    hardest: Mapping[str, Mapping[str, str]] = {}
    files: Sequence[str] = ()  # their names, the built-in one first

    def entry(self, name: str) -> Entry:
        """Look up an entry by id or alias, in any letter case."""
        name = str(name)
        key = name.strip().lower()
        key = self.aliases.get(key, key)
        if key not in self.entries:
            from colt_calc.registry.search import found_entries

            fix = did_you_mean(key, [*self.entries, *self.aliases], typos_only=True)
            if not fix and (found := [entry.id for entry in found_entries(self, [key[:100]])]):
                fix = f"That word is in {first_few(found, 7)}. See `colt list {key[:40]}`"
            else:
                fix = f"{fix} `colt list` shows them all".lstrip()
            raise InputError(f"There is no bound {quoted(name)}", fix)
        return self.entries[key]

    def variants(self, entry: Entry) -> list[Entry]:
        """Return the other entries that courses call by the same name."""
        if entry.family is None:
            return []
        return [e for e in self.entries.values() if e.family == entry.family and e.id != entry.id]
