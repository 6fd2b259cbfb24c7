"""The report for `colt class --rule`."""

from collections.abc import Sequence
from fractions import Fraction

from colt_calc.arithmetic.numerals import number_text
from colt_calc.arithmetic.tree import Node
from colt_calc.calculator.phrases import counted
from colt_calc.classes.rules import RuleResult
from colt_calc.classes.rules.analysis import MOST_POINTS, MOST_POINTS_UNBOUNDED, growth_at
from colt_calc.classes.rules.finite import open_names
from colt_calc.classes.rules.grammar import plainly_spelled
from colt_calc.classes.rules.theorems import Bound
from colt_calc.classes.shattering import sauer
from colt_calc.classes.table import measure_table, table_report
from colt_calc.errors import install_command, listed
from colt_calc.render.document import Block, Facts, Grid, Heading, Line, Math, Paragraph, Report
from colt_calc.render.typeset.source import source_text
from colt_calc.tables.zero_one import ZeroOneTable

_MOST_ROWS = 64


def rule_report(result: RuleResult, m: int | None = None) -> Report:
    rule, bound, found = result.rule, result.bound, result.d_at_least
    facts: list[tuple[Line, Line]] = [_headline(result)]
    if result.break_point:
        facts.append(("Break point", str(result.break_point)))
    if rule.explicit != plainly_spelled(rule.text):
        facts.append(("Read as", rule.explicit))
    if rule.where:
        facts.append(("Where", rule.where))
    summary: dict[str, object] = {
        "rule": rule.text,
        "d": result.d,
        "d_at_least": found,
        "d_exact": result.d_exact,
        "break_point": result.break_point,
        "d_theorem": bound.theorem if bound else None,
    }
    data = summary | {
        "read_as": rule.explicit,
        "inputs": list(rule.inputs),
        "parameters": list(rule.parameters),
        "where": rule.where,
        "d_reason": _reason(bound) if bound else None,
        "d_atoms": [source_text(atom) for atom in bound.atoms] if bound else [],
        "d_functions": [source_text(function) for function in bound.functions] if bound else [],
        "shattered": [_for_json(point) for point in result.witness.points],
        "labellings": [
            {
                "labels": labels,
                "parameters": dict(zip(rule.parameters, _for_json(row), strict=True)),
            }
            for labels, row in labelings(result)
        ],
    }
    gist, warnings, growth = facts[:1], _warnings(result), list[int]()
    further: list[Block] = []
    if table := result.table:
        measures = measure_table(list(table.hypotheses), len(table.points), result.d)
        points = [_tuple(list(map(number_text, point))) for point in table.points]
        whole = table_report(
            rule.text, ZeroOneTable(points, list(table.hypotheses), (), ()), measures
        )
        own = [measure for measure in measures.listed() if measure.key not in summary]
        gist += [own[0].fact()]
        facts += [measure.fact() for measure in own]
        facts.append(
            (
                "Table",
                f"{counted(table.choices, 'choice')} of the parameters, on "
                f"{counted(len(points), 'point')}",
            )
        )
        summary |= {key: value for measure in own for key, value in measure.data().items()}
        data, growth = {**whole.data, **data}, list(measures.shattering.growth)
        warnings += [text for text in whole.warnings if not text.startswith("The VC")]
        further = [Heading("Growth"), whole.blocks[-1]] if m is None else []
    if m is not None:
        fewest, most = growth_at(result, m, growth)
        summary |= {
            "m": m,
            "growth": most,
            "growth_at_least": fewest,
            "growth_exact": fewest == most,
        }
        summary["sauer"] = sauer(m if result.d is None else result.d, m)
        symbol = ("call", "growth", Fraction(m))
        between = ("and", ("<=", Fraction(fewest), symbol), ("<=", symbol, Fraction(most)))
        stated = ("==", symbol, Fraction(most)) if fewest == most else between
        settled = (
            "exact"
            if fewest == most
            else "not settled: so many were found, and no more are possible"
        )
        gist.append(([Math(stated)], f"most labelings of {counted(m, 'point')} ({settled})"))
        facts.insert(1, gist[-1])
    blocks = [Facts(facts), *_from_below(result), *_from_above(bound), *further]
    title, value = f"The class {rule.text}", str(result.d) if result.d_exact else None
    return Report(
        title, blocks, data | summary, value, [summary], warnings, _notes(result), [Facts(gist)]
    )


def _for_json(values: Sequence[Fraction]) -> list[Fraction | str]:
    """Keep 1/3 as text, since a rounded witness may be no witness."""
    return [str(value) if "/" in number_text(value) else value for value in values]


def labelings(result: RuleResult) -> list[tuple[list[int], Sequence[Fraction]]]:
    """Return each labeling of the points, as 0s and 1s, with its parameters."""
    places = range(result.d_at_least)
    rows = enumerate(result.witness.parameters)
    return sorted(([bits >> place & 1 for place in places], row) for bits, row in rows)


def _headline(result: RuleResult) -> tuple[Line, Line]:
    roles, low = result.rule.roles, Fraction(result.d_at_least)
    if result.d is None:
        return [Math((">=", "d", low))], f"VC dimension (no upper bound was proved) {roles}"
    if result.d_exact:
        return [Math(("==", "d", low))], f"VC dimension (exact) {roles}"
    between = ("and", ("<=", low, "d"), ("<=", "d", Fraction(result.d)))
    return [Math(between)], f"VC dimension (not settled) {roles}"


def _tuple(parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"


def _from_below(result: RuleResult) -> list[Block]:
    rule, found = result.rule, result.d_at_least
    if not found:
        return []
    points = [_tuple([number_text(value) for value in point]) for point in result.witness.points]
    rows = [
        [
            " ".join("-+"[label] for label in labels),
            ", ".join(f"{n}={number_text(v)}" for n, v in zip(rule.parameters, row, strict=True)),
        ]
        for labels, row in labelings(result)
    ]
    blocks: list[Block] = [
        Heading(f"At least {found}: a shattered set"),
        Paragraph(
            f"Take {_tuple(rule.inputs)} = {listed(points)}. Each labeling has parameters that "
            "give it, checked against the rule as typed. A + is a point where the rule holds."
        ),
        Grid(["labels", "parameters"], rows[:_MOST_ROWS]),
    ]
    if len(rows) > _MOST_ROWS:
        rest = f"These are {_MOST_ROWS} of the {len(rows)} labelings; --format json has all."
        blocks.append(Paragraph(rest, "faint"))
    return blocks


def _in_a_line(nodes: Sequence[Node]) -> Line:
    return [piece for node in nodes for piece in (", ", Math(node))][1:]


def _from_above(bound: Bound | None) -> list[Block]:
    if not bound:
        return []
    facts: list[tuple[Line, Line]] = [
        ("" if place else "Atoms" if bound.atoms[1:] else "Atom", [Math(atom)])
        for place, atom in enumerate(bound.atoms)
    ]
    if bound.functions:
        label = "Functions" if bound.functions[1:] else "Function"
        facts.append((label, _in_a_line(bound.functions)))
    heading = Heading(f"At most {bound.d}: no set of {counted(bound.d + 1, 'point')} is shattered")
    return [heading, *([Facts(facts)] if facts else []), Paragraph(_reason(bound))]


def _reason(bound: Bound) -> str:
    d, atoms = bound.d, counted(len(bound.atoms), "atom")
    functions = "a multiple of one function" if d == 1 else f"a combination of {d} functions"
    span = f"{functions} of the inputs"
    weights = (
        f"On any {counted(d + 1, 'point')}, some weights, not all zero, make each such function "
        "sum to zero, so the weighted sum of the expression is the same for all parameters. Then "
        "labeling the points by the signs of the weights, or else the opposite way, is impossible"
    )
    inside, outside = ("-", "+") if bound.word == "or" else ("+", "-")
    meet = f"The points labeled {inside} form an intersection of"
    thresholds = counted(len(bound.atoms), "threshold")
    cuts = (
        f"The rule compares one function of the inputs with {thresholds}, "
        "so in the order of that function the label changes at most once at each."
    )
    match bound.theorem:
        case "one-set":
            return "The rule does not depend on a parameter, so a point has only one label."
        case "all-or-nothing":
            return "The rule does not depend on the inputs, so all points have the same label."
        case "table":
            return (
                f"A search of the whole table finds no shattered set of {counted(d + 1, 'point')}."
            )
        case "finite-domain":
            return f"The condition allows at most {counted(d, 'point')}."
        case "finite-class":
            return (
                f"The condition allows at most {counted(bound.counts[0], 'choice')} of the "
                f"parameters, and {counted(d + 1, 'point')} have 2^{d + 1} labelings."
            )
        case "linear":
            return (
                "The rule is the sign of one expression: a fixed part, which may be zero, plus "
                f"{span} (Dudley's theorem). {weights}."
            )
        case "switched-linear":
            return (
                f"The atom is the sign of a fixed part plus {span}, constants among them "
                f"(Dudley's theorem). {weights}. That labeling has both signs, so the parts of "
                "the rule without inputs cannot supply it."
            )
        case "equation":
            return (
                f"The rule asks whether an expression is zero: a fixed part plus {span}. On any "
                f"{counted(d + 1, 'point')}, some weighted sum of it is the same for all "
                "parameters. So it cannot be zero at all the points for some parameters, and at "
                "all but one, of nonzero weight, for others."
            )
        case "fixed-sign":
            return (
                f"The rule is the sign of a combination of {counted(d + 1, 'function')}, and the "
                "coefficient of the first always has the same sign. Dividing by its size leaves a "
                f"fixed part plus {span} (Dudley's theorem). {weights}."
            )
        case "thresholds":
            return f"{cuts} Alternating labels on {d + 1} points need one change more."
        case "thresholds-fixed-end":
            return (
                f"{cuts} Beyond all thresholds at one end, the label is fixed. Labels on {d + 1} "
                "points that alternate, starting there with the other label, need one change more."
            )
        case "chains":
            return (
                f"{meet} sets from {counted(d, 'chain')} of nested sets, apart from any set that "
                "is fixed, or all or nothing. For one point alone to be "
                f"{outside}, some chain must drop it before all the others. Each chain does that "
                f"for one point at most, which is too few for {d + 1}."
            )
        case "interval":
            return (
                f"{meet} half-lines in one function of the inputs, which is an interval. So of 3 "
                f"points, the middle one cannot be the only one labeled {outside}."
            )
        case "polygon":
            return (
                f"{meet} half-planes, one for each of {atoms}, in the plane of the two functions. "
                f"That is convex, so {d + 1} shattered points would be in convex position. Label "
                f"them alternately: a half-plane can cut off only one of the {(d + 1) // 2} points "
                f"labeled {outside}."
            )
        case "product":
            most, *dimensions = bound.counts
            each = listed(map(str, dimensions))
            return (
                f"By Dudley's theorem, the atoms have dimension at most {each}. "
                f"By Sauer's lemma, and multiplying, they label {d + 1} points in at most "
                f"{most} ways, which is less than 2^{d + 1}. This bound is often loose."
            )
    return (
        f"This bound rests on the solver z3. That some set of {counted(d + 1, 'point')} is "
        "shattered implies a statement of linear arithmetic, and z3 found that it has no solution."
    )


def _warnings(result: RuleResult) -> list[str]:
    if result.d_exact:
        return []
    found = result.d_at_least
    search = (
        f"The search found no shattered set of {counted(found + 1, 'point')}, but one may exist."
    )
    if result.table:
        search = "The search of the table reached its limit."
    elif found == (MOST_POINTS if result.bound else MOST_POINTS_UNBOUNDED):
        search = f"The search stops at {found} points."
    if result.bound:
        return [f"The VC dimension is between {found} and {result.d}. {search}"]
    return [f"The VC dimension is at least {found}, and no upper bound was proved. {search}"]


def _notes(result: RuleResult) -> list[str]:
    rule, notes = result.rule, []
    if 0 < len(left := open_names(rule)) < len(rule.inputs) + len(rule.parameters):
        notes.append(
            f"For the number of hypotheses, give {listed(left)} a finite range in --where too."
        )
    if result.z3_would_help:
        notes.append(f"The solver z3 may settle this rule. Add it: {install_command('z3-solver')}")
    if rule.where and not result.d_at_least and not result.d_exact:
        notes.append("No point was shattered. Check that the condition can be met.")
    elif not result.d_at_least and not result.d_exact:
        notes.append("No point was shattered. Check for a term with no value, or a huge one.")
    return notes
