"""A trace, as a document, as JSON and as rows."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import Any

from colt_calc.arithmetic.numerals import decimal_context, number_text
from colt_calc.render.document import Block, Facts, Grid, Heading, Line, Paragraph, Report
from colt_calc.tracing.stepping import Fields, Traced

_HEADERS = {
    "example": "#",
    "instance": "Example",
    "prediction": "Predicts",
    "weak_hypothesis": "Hypothesis",
    "wrong": "Wrong on",
    "version_space": "Version space",
    "training_errors": "Training errors",
    "expert_mistakes": "Experts' mistakes",
    "distribution": "Next weights",
    "normalizer": "Z",
    "normalizers": "Z in each round",
    "error_bound": "Product of Z",
}
_NUMERIC = (
    "pass",
    "example",
    "round",
    "score",
    "positive",
    "negative",
    "error",
    "alpha",
    "normalizer",
    "error_bound",
    "training_errors",
)
# The first of these in a result is its bare value.
_ANSWERS = ("hypothesis", "stump", "version_space", "weights", "alphas")
_MOST_NAMES = 20
_MOST_REPEATED = 6
_NOT_REPEATED = ("normalizers", "predictions", "expert_mistakes", "mistakes")
_LONGEST_EXACT = 10**12
_ROUNDED = decimal_context(6)
_MOST_SPACED_BITS = 8


def exact_text(value: object) -> str:
    if isinstance(value, int | Fraction):
        return "/".join(map(number_text, value.as_integer_ratio())).removesuffix("/1")
    return str(value)


class Wording:
    def __init__(self, traced: Traced) -> None:
        self._sides = {side: traced.examples.spelling(side) for side in (True, False)}
        # A perceptron's weights are sums of the user's own decimals.
        self._exact = number_text if traced.learner == "perceptron" else exact_text

    def side(self, label: bool | str | None) -> str:
        if isinstance(label, str):  # one of more than two
            return label
        return "neither" if label is None else self._sides[label]

    def number(self, value: Any) -> str:
        """Write a number exactly if it is short, and else to six digits, marked with a tilde."""
        if isinstance(value, float):
            return "infinite" if value == inf else f"~{value:.6g}" if value else "0"
        top, bottom = value.as_integer_ratio()
        if bottom == 1 or max(abs(top), bottom) <= _LONGEST_EXACT:
            return self._exact(value)
        return f"~{number_text(_ROUNDED.divide(top, bottom))}"

    def text(self, key: str, value: Any) -> str:
        if isinstance(value, str):
            return value
        if value is None or isinstance(value, bool):
            return self.side(value)
        if not isinstance(value, list | tuple):
            return self.number(value)
        if key == "instance" and len(value) > _MOST_SPACED_BITS and set(value) <= {"0", "1"}:
            return "".join(value)
        items = ", ".join(self.text(key, item) for item in value)
        if key in ("hypothesis", "instance"):
            # A comma inside a value must not pass for the end of it.
            items = ", ".join(f'"{item}"' if "," in item else item for item in value)
        return f"<{items}>" if key == "hypothesis" else items or "none"


def trace_report(traced: Traced) -> Report:
    working, examples = traced.working, traced.examples
    words = Wording(traced)
    blocks: list[Block] = [_given(traced), Paragraph(working.rule, "faint")]
    if "G" in working.result:
        blocks += _boundaries(traced, words)
    elif "alphas" in working.result:
        blocks += _rounds(traced, words)
    else:
        blocks.append(_steps(traced, words))
    blocks += [Heading("Result"), _result(traced, words)]
    if classified := working.result.get("classified"):
        blocks += [Heading("Votes on the new examples"), _grid(classified, words)]
    answer = next(key for key in _ANSWERS if key in working.result)
    value = working.result[answer]
    source = traced.source.replace("The table", "the table")
    return Report(
        f"{traced.title} on {source}",
        blocks,
        trace_data(traced),
        value=", ".join(map(exact_text, value)) if isinstance(value, list) else exact_text(value),
        records=[_record(step, traced, words) for step in working.steps],
        warnings=[*examples.warnings, *working.warnings],
        notes=[*examples.notes, *working.notes],
        gist=[_gist(working.result, words)],
    )


def trace_data(traced: Traced) -> dict[str, Any]:
    working, examples, bound = traced.working, traced.examples, traced.working.bound
    result = working.result
    return {
        "learner": traced.learner,
        "attributes": working.attributes,
        "label": examples.label.name,
        "rule": working.rule,
        **result,
        # JSON has no fractions.
        "exact": {
            key: [exact_text(x) if isinstance(x, int | Fraction) else None for x in result[key]]
            for key in ("weights", "errors")
            if key in result
        },
        "bound": bound and bound.id,
        "limit": bound and bound.limit,
        "bound_reason": bound and bound.reason,
        "steps": working.steps,
        "warnings": [*examples.warnings, *working.warnings],
        "notes": [*examples.notes, *working.notes],
    }


def _header(key: str, words: Wording) -> str:
    if key in ("positive", "negative"):
        return f"For {words.side(key == 'positive')}"
    return _HEADERS.get(key, key.capitalize())


def _given(traced: Traced) -> Facts:
    names, examples = list(traced.working.attributes), traced.examples
    if len(names) > _MOST_NAMES:
        names = [*names[:3], "...", f"{names[-1]} ({len(names)} in all)"]
    label = examples.label.name
    if any(examples.labels) and not examples.several:
        label += f", where {examples.spelling(True)} is positive"
    return Facts([("Attributes", ", ".join(names)), ("Label", label)])


def _grid(rows: Sequence[Fields], words: Wording, keys: Sequence[str] = ()) -> Grid:
    keys = keys or list(rows[0])
    return Grid(
        [_header(key, words) for key in keys],
        [[words.text(key, row[key]) if key in row else "" for key in keys] for row in rows],
        [place for place, key in enumerate(keys) if key in _NUMERIC],
    )


def _changes(traced: Traced) -> list[Fields]:
    """Return the steps, each without whatever part of the state it left alone."""
    start, steps = traced.working.start, traced.working.steps
    return [
        {key: "same" if key in start and step[key] == before[key] else step[key] for key in step}
        for before, step in zip([start, *steps], steps, strict=False)
    ]


def _steps(traced: Traced, words: Wording) -> Grid:
    working = traced.working
    hidden = {"mistake", *["pass"] * (working.result.get("passes") == 1)}
    keys = [key for key in working.steps[0] if key not in hidden]
    rows = [
        {**step, "prediction": words.side(step["prediction"]) + " (wrong)" * step["mistake"]}
        for step in _changes(traced)
    ]
    return _grid([{"instance": "start", **working.start}, *rows], words, keys)


def _sets(state: Fields, words: Wording) -> list[tuple[Line, Line]]:
    """Give each hypothesis of S and G a line."""
    items: list[tuple[Line, Line]] = []
    for key in ("S", "G"):
        members = [state[key]] if isinstance(state[key], str) else state[key] or ["empty"]
        items += [(key * (not at), words.text("hypothesis", h)) for at, h in enumerate(members)]
    return [*items, ("Version space", words.text("version_space", state["version_space"]))]


def _boundaries(traced: Traced, words: Wording) -> list[Block]:
    blocks: list[Block] = [Heading("Start"), Facts(_sets(traced.working.start, words))]
    for step in _changes(traced):
        example = f"{words.text('instance', step['instance'])} is {words.side(step['label'])}"
        blocks += [
            Heading(f"Example {step['example']}: {example}"),
            Facts([("Predicts", words.side(step["prediction"])), *_sets(step, words)]),
        ]
    return blocks


def _rounds(traced: Traced, words: Wording) -> list[Block]:
    start, steps = traced.working.start, traced.working.steps
    if not steps:
        return []
    keys = [key for key in steps[0] if key != "distribution"]
    columns = [start["distribution"], *(step["distribution"] for step in steps)]
    labels: Sequence[bool | str] = traced.examples.several or traced.examples.labels
    rows = [
        [str(place + 1), words.side(label), *(words.number(cells[place]) for cells in columns)]
        for place, label in enumerate(labels)
    ]
    header = ["#", "Label", "Start", *(f"After {step['round']}" for step in steps)]
    weights = Grid(header, rows, [0, *range(2, len(header))])
    return [_grid(steps, words, keys), Heading("Weights of the examples"), weights]


def _result(traced: Traced, words: Wording) -> Facts:
    result, bound = traced.working.result, traced.working.bound
    if "G" in result:
        values = [f"{name}: {', '.join(seen)}" for name, seen in result.get("values", {}).items()]
        seen = [("Values seen" * (not at), text) for at, text in enumerate(values)]
        return Facts([*_sets(result, words), *seen])
    items = [
        (_header(key, words), words.text(key, value))
        for key, value in result.items()
        if key != "mistakes"
    ]
    if bound:
        count = f"{result['mistakes']}"
        if bound.id:
            count += f", and the bound {bound.id} allows {words.number(bound.limit)}"
        items += [("Mistakes", count), ("Since" if bound.id else "No bound", bound.reason)]
    elif "mistakes" in result:
        items.append(("Mistakes", str(result["mistakes"])))
    return Facts(items)


def _gist(result: Fields, words: Wording) -> Facts:
    if "G" not in result:
        keys = (key for key in result if key not in _NOT_REPEATED)
        return Facts([(_header(key, words), words.text(key, result[key])) for key in keys])
    specific, *general, size = _sets(result, words)
    if len(general) > _MOST_REPEATED:
        general = [("G", f"{len(general)} hypotheses, listed above")]
    return Facts([specific, *general, size])


def _record(step: Fields, traced: Traced, words: Wording) -> dict[str, object]:
    """Spread a step over columns. A prefix keeps the user's names apart from colt's."""
    record: dict[str, object] = {}
    for key, value in step.items():
        if key in ("instance", "weights", "hypothesis"):
            pairs = zip(traced.working.attributes, value, strict=False)
            record |= {f"{key}:{name}": cell for name, cell in pairs}
        elif key == "distribution":
            record |= {f"{key}:{at}": weight for at, weight in enumerate(value, start=1)}
        elif key in ("S", "G"):
            record[key] = [words.text("hypothesis", member) for member in value]
        else:
            record[key] = value
    return record
