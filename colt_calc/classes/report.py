"""The reports for `colt class SPEC`, and the list of classes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from colt_calc.arithmetic.certify import approximate
from colt_calc.arithmetic.numerals import as_node, number_text
from colt_calc.arithmetic.tree import Node, find, names
from colt_calc.calculator import phrases
from colt_calc.calculator.class_formulas import Case, cases, working
from colt_calc.calculator.class_spec import Description, Quantity, as_number, spec_pattern
from colt_calc.calculator.phrases import numeral
from colt_calc.errors import InputError, LimitError, listed
from colt_calc.registry.model import Registry
from colt_calc.render.document import Block, Facts, Grid, Line, Math, Paragraph, Report
from colt_calc.render.typeset.source import source_text

GROWTH: Node = ("call", "growth", "m")

# By JSON key: the symbol, and what it means.
MEASURES: Mapping[str, tuple[Node, str]] = {
    "H": ("H", "hypotheses"),
    "d": ("d", "VC dimension"),
    "break_point": ("break", "least break point"),
    "growth": (GROWTH, "most labelings of m points"),
    "littlestone": ("Ldim", "Littlestone dimension: the best mistake bound"),
    "rademacher": ("Rad", "Rademacher complexity on these points"),
}
_LONGEST_SHOWN = 10**60  # the report gives a longer count as a formula; JSON has it in full
_ALIASES_SHOWN = 2
_USUAL_SIZES = (1, 2, 3, 4, 5, 10, 100)


def meaning(key: str, *, exact: bool) -> str:
    return MEASURES[key][1] + ("" if exact else " (an upper bound)")


class Measured(NamedTuple):
    """A measure that is one number."""

    key: str
    value: int | Fraction | Decimal | None
    exact: bool  # otherwise an upper bound

    def data(self) -> dict[str, object]:
        return {self.key: self.value, f"{self.key}_exact": self.exact}

    def fact(self) -> tuple[Line, Line]:
        value = self.value
        assert value is not None
        relation = "==" if self.exact else "<="
        shown = value if isinstance(value, Fraction) else numeral(value)
        if isinstance(value, Fraction) and value.denominator > 1:
            rounded = approximate(value, 6)
            relation = "==" if as_node(rounded) == value else "~"
            shown = numeral(rounded)
            if value.denominator < 10**9:
                quotient = ("div", Fraction(value.numerator), Fraction(value.denominator))
                relation, shown = "==", (relation, quotient, shown)
        return [Math((relation, MEASURES[self.key][0], shown))], meaning(self.key, exact=self.exact)


def class_report(description: Description, m: Node | None) -> Report:
    if m is not None and description.open:
        raise InputError(
            f"To count labelings at --m, {description.kind.id} needs {listed(description.open)}",
            f"Write it like {description.kind.example['spec']}",
        )
    formulas = {key: cases(description, key) for key in ("H", "d", "break_point", "growth")}
    counts = {
        key: Quantity(description.substituted(count.formula), exact=True)
        for key, count in description.kind.counts.items()
    }
    measured = {key: _facts(description, key, found) for key, found in formulas.items()}
    facts = [fact for own in measured.values() for fact in own]
    for key, count in counts.items():
        assert count.formula is not None
        value = _number(count)
        shown = count.formula if value is None or value >= _LONGEST_SHOWN else Fraction(value)
        facts.append(([Math(shown)], description.kind.counts[key].meaning))
    blocks: list[Block] = [Facts(facts)]
    if not description.open:
        blocks.append(_growth_grid(description, m))
    blocks += _remarks(description, formulas)
    record = _data(description, formulas, m)
    record |= {key: _number(count) for key, count in counts.items() if key not in record}
    data = record | {
        "open": description.open,
        "cases": {key: list(map(_case_data, found)) for key, found in formulas.items()},
    }
    gist = Facts([fact for key in ("H", "d") for fact in measured[key]])
    title = f"{description.spec}: {description.kind.title}"
    d, *others = formulas["d"]
    bare = (
        None
        if others or not d.exact
        else source_text(d.formula if d.formula is not None else "inf")
    )
    return Report(title, blocks, data, bare, [record], gist=[gist])


def worked_measure(description: Description, key: str) -> list[tuple[Line, Line]]:
    return _facts(description, key, cases(description, key))


def _facts(description: Description, key: str, found: Sequence[Case]) -> list[tuple[Line, Line]]:
    facts: list[tuple[Line, Line]] = []
    for case in found:
        words: list[str | Math] = [meaning(key, exact=case.exact)]
        if case.when is not None:
            words += [", if " if not facts else ", or else if ", Math(case.when)]
        elif facts:
            words.append(", otherwise")
        facts.append((_stated(description, key, case), words))
    return facts


def _stated(description: Description, key: str, case: Case) -> Line:
    symbol = MEASURES[key][0]
    if case.formula is None:
        if not case.exact:
            return "unknown"
        return "none" if key == "break_point" else [Math(("==", symbol, "inf"))]
    links = [("==" if case.exact else "<=", case.formula)]
    if key in ("H", "d") and not description.open:
        links = working(description, key)
    if not names(last := links[-1][1]) and not isinstance(last, Fraction):
        count = as_number(Quantity(last, case.exact))
        if count is not None and count < _LONGEST_SHOWN:
            links.append(("==", Fraction(count)))
        else:
            with suppress(LimitError):
                links.append(("~", phrases.numeral(approximate(last, 4))))
    relation, node = links.pop()
    for earlier_relation, earlier in reversed(links):
        relation, node = earlier_relation, (relation, earlier, node)
    return [Math((relation, symbol, node))]


def _growth_grid(description: Description, m: Node | None) -> Grid:
    rows: list[list[Line]] = [
        [
            [Math(points)],
            _cell(description.growth(points), marked=True),
            _cell(description.sauer(points), marked=False),
        ]
        for points in ([m] if m is not None else map(Fraction, _USUAL_SIZES))
    ]
    return Grid(["points", "labelings", "Sauer's bound"], rows, (0, 1, 2))


def _cell(quantity: Quantity, *, marked: bool) -> str:
    count = as_number(quantity)
    if count is None:
        return "over 100000 digits"
    text = number_text(count if count < _LONGEST_SHOWN else approximate(Fraction(count), 4))
    return text if quantity.exact or not marked else f"at most {text}"


def _remarks(description: Description, formulas: Mapping[str, Sequence[Case]]) -> Iterator[Block]:
    kind = description.kind
    if all(case.formula is None and case.exact for case in formulas["d"]):
        yield Paragraph("No sample size suffices to learn this class.", "caution")
    if description.same_as:
        yield Paragraph(f"This is {description.same_as}.", "faint")
    if description.open:
        meanings = "; ".join(f"{n}: {kind.parameters[n].meaning}" for n in description.open)
        needs = "".join(f" It needs {condition}." for condition in kind.conditions)
        yield Paragraph(f"{meanings}.{needs} For numbers, write {kind.example['spec']}.", "faint")
    if any(find(c.formula, "Phi") for found in formulas.values() for c in found if c.formula):
        phi, term = Math(("Phi", "j", "m")), Math(("C", "m", "i"))
        yield Paragraph([phi, " is the sum of ", term, " for i from 0 to j."], "faint")
    if kind.note:
        yield Paragraph(kind.note, "faint")


def _number(quantity: Quantity) -> int | None:
    return None if quantity.formula is None or names(quantity.formula) else as_number(quantity)


def _quantity(found: Sequence[Case]) -> Quantity:
    """Return the measure as one quantity. Where it goes by cases, it has no number."""
    formula = found[0].formula if len(found) == 1 else "cases"
    return Quantity(formula, all(case.exact for case in found))


def _data(
    description: Description, formulas: Mapping[str, Sequence[Case]], m: Node | None
) -> dict[str, object]:
    data: dict[str, object] = {"class": description.spec}
    for key in ("H", "d"):
        quantity = _quantity(formulas[key])
        infinite = {case.formula is None and case.exact for case in formulas[key]}
        data |= {
            key: _number(quantity),
            f"{key}_exact": quantity.exact,
            f"{key}_infinite": infinite.pop() if len(infinite) == 1 else None,
        }
    size = _quantity(formulas["H"]).formula
    data["lg_H"] = None if size is None or names(size) else approximate(("lg", size))
    if m is not None:
        growth = description.growth(m)
        data |= {
            "m": as_number(Quantity(m, exact=True)),
            "growth": as_number(growth),
            "growth_exact": growth.exact,
            "sauer": as_number(description.sauer(m)),
        }
    least = _quantity(formulas["break_point"])
    data |= {"break_point": _number(least), "break_point_exact": least.exact}
    data |= {f"{key}_formula": _case_data(found[-1])["formula"] for key, found in formulas.items()}
    data["growth_formula_exact"] = _quantity(formulas["growth"]).exact
    return data | {"same_as": description.same_as}


def _case_data(case: Case) -> dict[str, object]:
    return {
        "formula": None if case.formula is None else source_text(case.formula),
        "exact": case.exact,
        "when": None if case.when is None else source_text(case.when),
    }


def classes_report(registry: Registry) -> Report:
    records = [
        {
            "class": spec_pattern(kind),
            "title": kind.title,
            "example": kind.example["spec"],
            "aliases": " ".join(kind.aliases),
        }
        for kind in registry.classes.values()
    ]
    rows, data = [], []
    for record, kind in zip(records, registry.classes.values(), strict=True):
        also = f" ({', '.join(list(kind.aliases)[:_ALIASES_SHOWN])})" if kind.aliases else ""
        rows.append([record["class"], kind.title + also])
        data.append({**record, "aliases": list(kind.aliases)})
    blocks: list[Block] = [
        Grid(["spec", "class"], rows),
        Paragraph("colt class SPEC describes one; --class SPEC supplies its H or d.", "faint"),
    ]
    gist = [Paragraph(f"In short: {', '.join(registry.classes)}.")]
    return Report("Hypothesis classes", blocks, {"classes": data}, records=records, gist=gist)
