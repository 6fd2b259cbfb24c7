"""A table's rows as questions: which column is which parameter, and what the flags fill in."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple

from colt_calc.arithmetic.tree import names
from colt_calc.calculator.answer_data import PREFIX
from colt_calc.calculator.inputs import needed, parameter_named, spellings
from colt_calc.calculator.posing import LEFT_OUT, asked_name, usual_target
from colt_calc.calculator.values import read_value
from colt_calc.errors import InputError, MissingInputError, listed, quoted
from colt_calc.registry.model import Entry, Parameter, Registry
from colt_calc.tables.headers import Headers, in_percent, resembled, settings_in
from colt_calc.tables.separators import numeral
from colt_calc.tables.sheet import Row
from colt_calc.tables.table import Opener

# The columns that say what is asked, where the others give numbers.
CHOICES = ("bound", "for", "class")
_OTHER_SPELLINGS = {
    "d": ("VC(H)", "VCdim(H)", "d_vc"),
    "for": ("solve for",),
    "bound": ("bound id",),
}
_SET_BY_CLASS = {"H", "d"}
# Headers that may stand for a parameter, but may as well hold something that was measured.
_DESCRIPTIONS = {
    "delta": r"(?i)fail.{0,9}(prob|chance|risk)|(prob|chance|risk|\bpr?\b).{0,20}fail|significance"
    r"|certainty|reliability|success.prob|prob.{0,12}success",
}
# How a spreadsheet writes a long number into a CSV file.
_SHORTENED = r"[1-9][.,][0-9]{3,14}E\+[0-9]{2,3}"
# Words in a header's brackets that are surely no unit.
_REMARKS = (
    r"(?i)(target|max(imum)?|min(imum)?|given|input|fraction|count|size|number|optional|[ .,])*"
)


class Asked(NamedTuple):
    """The arguments of `solve`."""

    entry: Entry
    values: dict[str, str]
    target: str


class Source(NamedTuple):
    """A column that gives a parameter, under its name or that of its complement."""

    place: int
    key: str
    parameter: Parameter
    percent: bool


def _header_spellings(parameters: Sequence[Parameter]) -> dict[str, str]:
    found = {name: name for name in CHOICES}
    meanings = Counter(meaning for meaning, _ in {(p.meaning, p.name) for p in parameters})
    for parameter in parameters:
        found |= dict.fromkeys(parameter.aliases, parameter.name)
        if meanings[parameter.meaning] == 1:
            found[parameter.meaning] = parameter.name
        if rest := parameter.complement:
            words = [
                rest,
                f"{rest} level",
                *(f"1-{n}" for n in (parameter.name, *parameter.aliases)),
            ]
            found |= dict.fromkeys(words, rest)
    found |= {parameter.name: parameter.name for parameter in parameters}
    for name, others in _OTHER_SPELLINGS.items():
        found |= dict.fromkeys(others if name in found else (), name)
    return found


def _is_class(registry: Registry, text: str) -> bool:
    """Tell a hypothesis class, even a misspelt one with parameters, from a school's class."""
    from colt_calc.calculator.class_spec import describe, is_rule

    if ":" in text or text.lower() in registry.classes or is_rule(registry, text):
        return True
    try:
        describe(registry, text)
    except InputError:
        return False
    return True


def _is_default(parameter: Parameter, text: str, key: str) -> bool:
    with suppress(InputError):
        default = read_value(parameter, parameter.default)
        return read_value(parameter, text, spelling=key).value == default.value
    return False


class Questions:
    """An open table, and the question that each of its rows asks.

    `extra` gives the spellings of a command's own columns, such as {"response": "answer"}.
    """

    def __init__(
        self,
        registry: Registry,
        opener: Opener,
        flags: Mapping[str, str],
        bound: str | None = None,
        target: str | None = None,
        extra: Mapping[str, str] | None = None,
    ) -> None:
        self.registry, self.flags, self.target = registry, flags, target
        self.entry = registry.entry(bound) if bound else None
        self._warnings: list[str] = []
        self._warnings_taken = 0  # from the table
        self._is_class = lru_cache(maxsize=256)(partial(_is_class, registry))
        self._extra = {name: name for name in (extra or {}).values()} | dict(extra or {})
        everything = [p for entry in registry.entries.values() for p in entry.parameters.values()]
        self._all_names = {parameter.name for parameter in everything}
        examples = list(self.entry.parameters) if self.entry else ["bound", "H", "d", "eps"]
        examples = [*dict.fromkeys(self._extra.values()), *examples]
        self._expected = Headers(_header_spellings(everything) | self._extra, examples)
        self.table = opener(self._expected)
        self.header: Sequence[str] = ()
        self.use_header(self.table.header)
        if "bound" not in self._places:
            self._check_single_bound()

    @property
    def warnings(self) -> list[str]:
        """What there is to say so far, about the file and its columns."""
        self._warnings += self.table.warnings[self._warnings_taken :]
        self._warnings_taken = len(self.table.warnings)
        return self._warnings

    def use_header(self, header: Sequence[str]) -> None:
        """Call this with each chunk's header, which for JSON may have grown."""
        if header == self.header and header:
            return
        self.header = header
        self._sources: dict[str, list[Source]] = {}
        self._ignored: dict[str, dict[int, str]] = {}  # by entry and column, what to say
        self._places: dict[str, list[int]] = {}
        for place, text in enumerate(header):
            if (name := self._expected.meaning(text)) in (*CHOICES, *self._extra.values()):
                self._places.setdefault(name, []).append(place)
        for name, places in self._places.items():
            self._check_single(name, places)

    def places(self, name: str) -> Sequence[int]:
        """Return where `bound`, `for`, `class` or an extra column is; once at most, but in JSON."""
        return self._places.get(name, ())

    def cell(self, row: Row, name: str) -> str:
        """Return a row's `bound`, `for`, `class` or extra cell; empty if there is none."""
        return next(filter(None, (row.cells[place] for place in self.places(name))), "")

    def entry_of(self, row: Row) -> Entry:
        if name := self.cell(row, "bound"):
            return self.registry.entry(name)
        if self.entry is None:
            raise InputError("The row names no bound", "Fill in its cell, or give --bound")
        return self.entry

    def targets(self, entry: Entry) -> list[str]:
        """Return the names that rows of an entry may ask for."""
        if self.places("for"):
            return list(spellings(entry.parameters))
        return [_target(entry, self.target) if self.target else entry.gives]

    def question(self, row: Row) -> Asked:
        if row.problem:
            raise InputError(*row.problem)
        entry = self.entry_of(row)
        sources = [source for source in self.sources(entry) if row.cells[source.place]]
        values: dict[str, str] = {}
        for source in sources:
            if source.key in values:
                raise InputError(f"The row gives {source.key} twice", "Keep one")
            values[source.key] = self._value(row, source, sources)
        given = {source.parameter.name for source in sources}
        spec = self.cell(row, "class") if entry.takes_class else ""
        if spec and {*given, *self.flags} & {"class", *_SET_BY_CLASS} and not self._is_class(spec):
            self._warn("The column of classes is only copied where it names no hypothesis class.")
            spec = ""
        if spec:
            values["class"] = spec
            given |= {"class", *_SET_BY_CLASS}
        elif given & _SET_BY_CLASS:
            given.add("class")
        if target := self.cell(row, "for") or self.target:
            target = _target(entry, target)
            given.add(parameter_named(entry, target).name)
        known = spellings(entry.parameters)
        for key, text in self.flags.items():
            is_taken = key in known or (key == "class" and entry.takes_class)
            if is_taken and (known[key].name if key in known else key) not in given:
                values[key] = text
        for place, doubt in self._ignored[entry.id].items():
            if row.cells[place]:
                self._warn(doubt)
        target = target or usual_target(entry, values)
        if target == LEFT_OUT:
            self._warn(self._unasked(entry, values, sources))
        return Asked(entry, values, target)

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def _unasked(self, entry: Entry, values: Mapping[str, str], sources: Sequence[Source]) -> str:
        """Say why a row is solved for something other than the bound's own result."""
        key = next(key for key in entry.parameters[entry.gives].spellings if key in values)
        columns = [f"The column {quoted(self.header[s.place])}" for s in sources if s.key == key]
        meaning = f"1 - {entry.gives}" if key == entry.parameters[entry.gives].complement else None
        return (
            f"{next(iter(columns), f'--{key}')} is read as {meaning or entry.gives}, and "
            f"{entry.gives} is what {entry.id} gives, so such rows are solved for the input that "
            "they lack. Choose with --for, or rename a column that means something else."
        )

    def _value(self, row: Row, source: Source, sources: Sequence[Source]) -> str:
        try:
            text = numeral(
                row.cells[source.place],
                whole=source.parameter.type == "integer",
                delimiter=self.table.delimiter,
                beside=(row.cells[other.place] for other in sources),
            )
        except InputError as error:
            raise error.about(source.key) from None
        if source.parameter.type == "integer" and re.fullmatch(_SHORTENED, text):
            self._warn(
                f"The column {quoted(self.header[source.place])} has numbers like 1.1259E+15, "
                "which a spreadsheet has probably rounded. Write them in full, or like 2^50."
            )
        return f"{text}%" if source.percent and not text.endswith("%") else text

    def sources(self, entry: Entry) -> list[Source]:
        """Return the columns that an entry takes."""
        if entry.id not in self._sources:
            self._sources[entry.id] = self._find_sources(entry)
        return self._sources[entry.id]

    def _find_sources(self, entry: Entry) -> list[Source]:
        own = Headers(_header_spellings(list(entry.parameters.values())) | self._extra)
        known = spellings(entry.parameters)
        sources = []
        for place, text in enumerate(self.header):
            key = own.meaning(text)
            if key is None or key not in known:
                continue
            # M may be m in capitals; but not beside m, nor where another row's bound may take M.
            is_recased = text != key and text.lower() == key.lower() and len(key) == 1
            is_anothers = text in self._all_names and "bound" in self._places
            if not (is_recased and (key in self.header or is_anothers)):
                sources.append(Source(place, key, known[key], in_percent(text)))
        for key in {source.key for source in sources}:
            self._check_single(key, [source.place for source in sources if source.key == key])
        self._check_spelling(entry, sources)
        self._check_units(entry, own, sources)
        self._check_titles(entry, own, sources)
        read = {"bound", "for", *self._extra.values(), *(["class"] if entry.takes_class else [])}
        self._ignored[entry.id] = {
            place: f"The column {quoted(text)} is not read, since {entry.id} takes no {name}."
            for place, text in enumerate(self.header)
            if (name := self._expected.meaning(text))
            and name not in read
            and all(source.place != place for source in sources)
        }
        return sources

    def _check_single(self, name: str, places: Sequence[int]) -> None:
        if len(places) > 1 and not self.table.keyed:
            both = listed(quoted(self.header[place]) for place in places[:2])
            raise InputError(f"The columns {both} both give {name}", "Delete or rename one")

    def _check_spelling(self, entry: Entry, sources: Sequence[Source]) -> None:
        """A misspelt column would be copied unread, while a default or a flag took its place."""
        read = set() if self.table.keyed else {source.parameter.name for source in sources}
        flagged = self._flagged(entry)
        unknown = [
            text
            for place, text in enumerate(self.header)
            if not (self._expected.meaning(text) or text.startswith(PREFIX))
            and all(s.place != place for s in sources)
        ]
        for name, parameter in entry.parameters.items():
            for text in unknown if name not in read else ():
                is_described = name in _DESCRIPTIONS and re.search(_DESCRIPTIONS[name], text[:80])
                if not (meant := name if is_described else resembled(text, parameter.spellings)):
                    continue
                cause, hint = f"The column {quoted(text)} is not read", f"Did you mean {meant}?"
                if name in flagged:
                    self._warn(f"{cause}. {hint}")
                elif parameter.default is not None:
                    raise InputError(
                        cause, f"{hint} Rename it or, if it is something else, give --{name}"
                    )

    def _flagged(self, entry: Entry) -> set[str]:
        return {p.name for key, p in spellings(entry.parameters).items() if key in self.flags}

    def _check_units(self, entry: Entry, own: Headers, sources: Sequence[Source]) -> None:
        """The brackets of `eps (ppm)` may hold a unit, and the only one that colt knows is %."""
        known = spellings(entry.parameters)
        read = {source.place for source in sources}
        given = {source.parameter.name for source in sources}
        for place, text in enumerate(self.header):
            key, aside = own.aside(text) or ("", "")
            if key not in known:
                continue
            parameter = known[key]
            unknown = f"{quoted(aside)} is no unit that colt knows"
            if place in read:
                words = set(aside.lower().split()) - set(parameter.meaning.lower().split())
                if not re.fullmatch(_REMARKS, " ".join(words)):
                    self._warn(
                        f"The column {quoted(text)} is read as plain {key}: {unknown}. "
                        "If it is one, convert the column."
                    )
            elif parameter.name not in given and not self._expected.meaning(text):
                self._warn(
                    f"The column {quoted(text)} is not read: {unknown}. "
                    f"Give plain numbers under {key}."
                )

    def _check_titles(self, entry: Entry, own: Headers, sources: Sequence[Source]) -> None:
        """A setting above the header would be passed over, and a default used in its place."""
        known = spellings(entry.parameters)
        given = self._flagged(entry) | {source.parameter.name for source in sources}
        for line, key, text in settings_in(self.table.above, own):
            parameter = known.get(key)
            if parameter is None or parameter.default is None or parameter.name in given:
                continue
            if not _is_default(parameter, text, key):
                raise InputError(
                    f"Line {line} sets {key} to {quoted(text)} above the header, where it is not "
                    "read",
                    f"Give {key} as a column or a flag",
                )

    def _check_single_bound(self) -> None:
        """Say once, before any row, what would be wrong with every row."""
        entry = self.entry
        if entry is None:
            raise InputError("Name the bound, as in --bound vc, or add a column named bound", "")
        target = parameter_named(entry, _target(entry, self.target)).name if self.target else None
        given = {source.parameter.name for source in self.sources(entry)}
        self.warnings.extend(self._ignored[entry.id].values())
        for key, text in self.flags.items():
            if key == "class":
                if not entry.takes_class:
                    raise InputError(f"{entry.id} does not take --class", "Give its own parameters")
                continue
            parameter = parameter_named(entry, key)
            read_value(parameter, text, spelling=key)
            if parameter.name == target and "for" not in self._places:
                raise InputError(f"{target} is being solved for", f"Leave out --{key}")
            given.add(parameter.name)
        if "class" in self.flags or "class" in self._places:
            given |= _SET_BY_CLASS
        used = names(entry.expand(entry.statement))
        absent = [
            name
            for name in needed(entry)
            if name in used
            and name not in (*given, target)
            and entry.parameters[name].default is None
        ]
        may_invert = entry.gives in given and (target is None or "for" in self._places)
        if len(absent) > may_invert and not self.table.keyed:
            wanted = listed(f"{name} ({entry.parameters[name].meaning})" for name in absent)
            raise MissingInputError(
                f"{entry.id} needs {wanted}, but the header is {quoted(', '.join(self.header))}",
                f"Add or rename a column, or give --{absent[0]}",
            )


def _target(entry: Entry, text: str) -> str:
    name = Headers(_header_spellings(list(entry.parameters.values()))).meaning(text)
    return asked_name(entry, name if name and name not in CHOICES else text)
