"""The report for `colt compare`."""

import re
from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, Decimal

from colt_calc.arithmetic.numerals import decimal_context, number_text
from colt_calc.calculator.answer_data import input_values
from colt_calc.calculator.phrases import counted
from colt_calc.comparison.ranking import Ranked, Ranking
from colt_calc.render.document import (
    Bar,
    Bars,
    Block,
    Facts,
    Grid,
    Heading,
    Line,
    Paragraph,
    Report,
    Tone,
)

_SHORTEST_BAR = 0.08  # as a share of the longest
_MOST_LEARNERS = 3


def ordered(ranking: Ranking) -> list[Ranked]:
    """Return the rows that hold for every class, from the least value to the greatest."""
    return [*reversed(ranking.necessary), *ranking.sufficient]


def with_hardest(ranking: Ranking) -> list[Ranked]:
    lower = sorted([*reversed(ranking.necessary), *ranking.hardest], key=lambda row: row.value)
    return [*lower, *ranking.sufficient]


def label(ranking: Ranking, row: Ranked) -> str:
    return row.answer.entry.id + " (hardest)" * _is_for_hardest(ranking, row)


def _is_for_hardest(ranking: Ranking, row: Ranked) -> bool:
    return any(row is other for other in ranking.hardest)


def _value(row: Ranked | None) -> int | Decimal | None:
    return None if row is None else row.value


def row_data(row: Ranked) -> dict[str, object]:
    answer = row.answer
    return {
        "bound": answer.entry.id,
        "kind": answer.entry.kind,
        "value": row.value,
        "learner": row.learner,
        "certified": answer.certified,
    }


def problem_text(ranking: Ranking) -> str:
    contest = ranking.contest
    given = {name: read.text for name, read in contest.inputs.items()}
    if contest.is_test:
        del given["H"]
    if "delta" not in given:
        # A course's entries may have another default than the built-in ones.
        reads = (row.answer.inputs.get("delta") for row in ordered(ranking))
        if defaults := dict.fromkeys(read.text for read in reads if read):
            given["delta"] = f"{' or '.join(defaults)} (the default)"
    named = [contest.description.spec] if contest.description else []
    named += ["one model fixed beforehand"] * contest.is_test
    return ", ".join([*named, *(f"{name} = {text}" for name, text in given.items())])


def _lower_end(ranking: Ranking) -> Ranked | None:
    return ranking.necessary_hardest or next(iter(ranking.necessary), None)


def _ratio(ranking: Ranking) -> Decimal | None:
    """Return the sufficient value over the necessary one, rounded up to three digits."""
    enough, needed = ranking.headline, _lower_end(ranking)
    if enough is None or needed is None or not needed.value:
        return None
    context = decimal_context(3, ROUND_CEILING)
    return context.normalize(context.divide(Decimal(enough.value), Decimal(needed.value)))


def _range(ranking: Ranking) -> Iterator[Block]:
    contest, enough, needed = ranking.contest, ranking.headline, _lower_end(ranking)
    if enough is None:
        chosen = ", when chosen without seeing k" * bool(ranking.sufficient)
        yield Paragraph(f"No bound gives a guarantee here{chosen}.", "caution")
        return
    high = number_text(enough.value)
    if needed and (ratio := _ratio(ranking)):
        low = number_text(needed.value)
        span = low if low == high else f"{low} to {high}"
        text = f"{span} examples" if contest.target == "m" else f"The best eps is {span}"
        text += " for the hardest class" * _is_for_hardest(ranking, needed)
        factor = f"{ratio:f}" if ratio < 10**6 else number_text(ratio)
        yield Paragraph(
            f"{text}, exactly" if low == high else f"{text}: a factor of {factor}", "strong"
        )
    elif contest.target == "m":
        yield Paragraph(f"{high} examples suffice. colt found no lower bound here.", "strong")
    if contest.target != "m":
        statement = contest.registry.guarantees[contest.guarantee].statement
        filled, uses = re.subn(r"\beps\b", high, statement)
        claim = filled if uses else f"{statement}, at eps = {high}"
        tone: Tone = "plain" if _ratio(ranking) else "strong"
        yield Paragraph(f"Guaranteed ({enough.answer.entry.id}): {claim}", tone)


def _leading(ranking: Ranking) -> list[Ranked]:
    """Return the sharpest lower bounds, and the sharpest row for each of the best learners."""
    if ranking.contest.gap:
        first = ranking.sufficient[:_MOST_LEARNERS]
        return [row for row in ranking.sufficient if row is ranking.headline or row in first]
    lower = ranking.necessary[:1]
    if (hardest := ranking.necessary_hardest) and _is_for_hardest(ranking, hardest):
        lower.append(hardest)
    by_learner: dict[str, Ranked] = {}
    for row in ranking.sufficient:
        by_learner.setdefault(row.learner, row)
    return [*lower, *list(by_learner.values())[:_MOST_LEARNERS]]


def _table(ranking: Ranking, rows: Sequence[Ranked]) -> Grid:
    contest = ranking.contest

    def line(row: Ranked) -> list[Line]:
        entry = row.answer.entry
        claim = f"{'' if contest.gap else entry.kind} for {row.learner}".lstrip()
        if not (contest.description or contest.gap):
            claim += f", on {'the hardest' if _is_for_hardest(ranking, row) else 'every'} class"
        return [number_text(row.value), claim, entry.id + " + k/m" * contest.gives_a_gap(entry)]

    return Grid([contest.target, "holds" if contest.gap else "is", "by"], [*map(line, rows)], [0])


def _cautions(ranking: Ranking, rows: Sequence[Ranked]) -> Iterator[Block]:
    if ranking.contest.gap and len(ranking.sufficient) > 1:
        yield Paragraph(
            "Each row holds alone: picking the least after seeing k would lose the confidence. "
            "The first line's bound was chosen without k.",
            "caution",
        )
    if any(row.answer.problem.fails_only_below for row in rows):
        yield Paragraph(
            "Necessary: one example fewer fails, so no guarantee for all sizes starts lower.",
            "faint",
        )


def exponents(rows: Sequence[Ranked]) -> list[float | None]:
    return [float(Decimal(r.value).log10()) if r.value > 0 else None for r in rows]


def _bars(ranking: Ranking, rows: Sequence[Ranked]) -> Bars:
    logarithms = exponents(rows)
    known = [x for x in logarithms if x is not None] or [0.0]
    span = max(max(known) - min(known), 1.0)
    return Bars(
        [
            Bar(
                label(ranking, row),
                0 if x is None else 1 - (1 - _SHORTEST_BAR) * (max(known) - x) / span,
                number_text(row.value),
                "caution" if row.answer.problem.is_necessary else "plain",
            )
            for row, x in zip(rows, logarithms, strict=True)
        ]
    )


def _grouped(pairs: Sequence[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for id, shared in pairs:
        groups.setdefault(shared, []).append(id)
    return groups


def _unused(ranking: Ranking) -> list[tuple[str, str]]:
    used = {row.answer.entry.id for row in ranking.hardest}
    return [skipped for skipped in ranking.skipped if skipped.bound not in used]


def _remarks(ranking: Ranking, shown: Sequence[Ranked]) -> tuple[list[str], list[str]]:
    answers = [row.answer for row in with_hardest(ranking)]
    warnings = dict.fromkeys(warning for answer in answers for warning in answer.warnings)
    enough, needed = ranking.headline, _lower_end(ranking)
    if enough and needed and enough.value < needed.value:
        ids = f"{enough.answer.entry.id} contradicts {needed.answer.entry.id}"
        warnings[f"{ids}, so one of them is wrong. Check your registry."] = None
    notes = dict.fromkeys(note for answer in answers for note in answer.problem.class_notes)
    upper = (row.answer.entry for row in shown if not row.answer.problem.is_necessary)
    if any(map(ranking.contest.takes_d_from_size, upper)):
        notes["The bounds that take a VC dimension use d <= lg H."] = None
    return list(warnings), list(notes)


def comparison_report(ranking: Ranking, *, in_full: bool = False) -> Report:
    contest, rows = ranking.contest, with_hardest(ranking)
    guarantee = contest.registry.guarantees[contest.guarantee]
    shown, unused = rows if in_full else _leading(ranking), _unused(ranking)
    blocks: list[Block] = [*_range(ranking), *([_table(ranking, shown)] if shown else [])]
    blocks += _cautions(ranking, shown)
    promise = f"{guarantee.statement}, except with probability delta"
    blocks.append(Facts([("Problem", problem_text(ranking)), ("Guarantee", promise)]))
    if in_full and rows:
        blocks += [Heading("On a log scale"), _bars(ranking, rows)]
    if in_full and unused:
        reasons = [[", ".join(ids), why] for why, ids in _grouped(unused).items()]
        blocks += [Heading("Not compared"), Grid(["bounds", "why not"], [[*r] for r in reasons])]
    if not in_full:
        more = counted(len(rows) - len(shown), "more bound")
        adds = f"adds {more}, and" if len(rows) > len(shown) else "says"
        blocks.append(Paragraph(f"--all {adds} why others do not apply.", "faint"))
    warnings, notes = _remarks(ranking, shown)
    records = list(map(row_data, ordered(ranking)))
    best = _value(ranking.headline)
    data = {
        "for": contest.target,
        "sufficient": best,
        "necessary": _value(next(iter(ranking.necessary), None)),
        "rows": records,
        "skipped": [skipped._asdict() for skipped in ranking.skipped],
        "setting": guarantee.setting,
        "guarantee": contest.guarantee,
        "class": contest.description and contest.description.spec,
        "inputs": input_values(contest.inputs),
        "warnings": warnings,
        "necessary_hardest": _value(ranking.necessary_hardest),
        "hardest": list(map(row_data, reversed(ranking.hardest))),
        "headline": ranking.headline and ranking.headline.answer.entry.id,
    }
    ranked = "Sample sizes" if contest.target == "m" else "Values of eps"
    title = "True error" if contest.gap else f"{ranked}, {guarantee.setting} setting"
    value = None if best is None else number_text(best)
    return Report(title, blocks, data, value, records, warnings, notes)
