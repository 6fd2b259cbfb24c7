"""FIND-S and candidate elimination, over attributes with any number of values."""

from collections.abc import Iterable, Mapping, Sequence

from colt_calc.errors import InputError, LimitError, quoted
from colt_calc.learners.candidate_elimination import (
    CandidateElimination,
    Conjunction,
    TooLargeError,
)
from colt_calc.learners.find_s import FindS
from colt_calc.tables.column import Column, category, near_duplicates
from colt_calc.tables.columns import Columns
from colt_calc.tables.examples import named
from colt_calc.tracing.stepping import (
    ANY,
    NOTHING,
    Fields,
    MistakeBound,
    Task,
    Working,
    count_mistakes,
    follow,
    mistake_bound,
    names,
)

_OTHER = "other"
_MOST_GENERAL = 500
_MOST_WORK = 10_000_000
_MOST_WRITTEN = 1_000_000  # values in G, over all the steps


def trace_find_s(task: Task) -> Working:
    examples, n = task.examples, len(task.examples.attributes)
    learner, rows = FindS[str](), value_rows(examples.attributes)

    def state() -> Fields:
        return {"hypothesis": _written(learner.literals, n)}

    start = state()
    steps = follow(learner, rows, examples, state)
    warnings = _near_duplicates(names(examples), zip(*rows, strict=True))
    covered = [i for i, row in enumerate(rows) if learner.predict(row) and not examples.labels[i]]
    if covered:
        bound = MistakeBound("no conjunction fits these examples")
        warnings.append(
            f"No conjunction fits: the most specific one that covers the positives also covers "
            f"example {covered[0] + 1}, which is negative. Check the labels."
        )
    else:
        reason = f"a conjunction over n = {n} attributes fits every example"
        bound = mistake_bound(task, "find-s-mistakes", reason, n=n)
    rule = (
        f"A positive example turns each value that it contradicts into {ANY}, which stands for "
        f"any value. A negative one changes nothing. {NOTHING} matches no value."
    )
    result = {**state(), "mistakes": count_mistakes(steps)}
    return Working(rule, names(examples), start, steps, result, bound, warnings)


def trace_candidate_elimination(task: Task) -> Working:
    examples, n = task.examples, len(task.examples.attributes)
    rows = value_rows(examples.attributes)
    new = value_rows(_matched(task.unlabeled, task)) if task.unlabeled else []
    domains = _domains(task, [*rows, *new])
    learner = CandidateElimination(domains, _MOST_GENERAL, _MOST_WORK)
    written = 0

    def state() -> Fields:
        nonlocal written
        if (written := written + len(learner.general) * n) > _MOST_WRITTEN:
            raise TooLargeError
        return {
            "S": [_written(s, n) for s in learner.specific],
            "G": [_written(g, n) for g in learner.general],
            "version_space": learner.size(),
        }

    def working(row: Sequence[str]) -> Fields:
        return {} if learner.is_unanimous(row) else {"prediction": None}

    try:
        start = state()
        followed = follow(learner, rows, examples, state, working)
        result = {**state(), "values": dict(zip(names(examples), domains, strict=True))}
        if new:
            result["classified"] = [_vote(learner, row) for row in new]
    except TooLargeError:
        raise LimitError(
            f"The version space is too large to trace: G passes {_MOST_GENERAL} hypotheses, or "
            "takes too long to count and write out",
            "Put the positive examples first, use fewer --attributes, or trace find-s for S alone",
        ) from None
    # A split vote is no prediction, so there is no count of mistakes.
    steps = [{key: step[key] for key in step if key != "mistake"} for step in followed]
    warnings = _near_duplicates(names(examples), domains)
    if emptied := next((step["example"] for step in steps if not step["G"]), None):
        warnings.append(
            f"No conjunction fits: the version space is empty from example {emptied} on. "
            "Check the labels."
        )
    rule = (
        f"{ANY} stands for any value, and {NOTHING} for none. There is a prediction only where "
        "the whole version space agrees. An attribute's values are those seen in the table and in "
        f"any file to classify, and any that were added. One that has only one also gets {_OTHER}."
    )
    return Working(rule, names(examples), start, steps, result, warnings=warnings)


def _domains(task: Task, rows: Sequence[Sequence[str]]) -> list[list[str]]:
    table = Columns(task.examples.source, task.examples.attributes)
    seen = dict(zip(names(task.examples), map(list, zip(*rows, strict=True)), strict=True))
    is_text = not isinstance(task.options["values"], Mapping)
    for name, values in _added(task.options["values"]):
        own = seen[named(table, name).name]
        for value in values:
            is_list = is_text and not set(",;|={}").isdisjoint(value)
            if value in ("", ANY, NOTHING) or (is_list and value not in own):
                raise InputError(
                    f"--values cannot give {quoted(name)} the value {quoted(value)}",
                    'Write it like --values "Sky=Sunny/Cloudy/Rainy", once for each attribute',
                )
        own += values
    domains = [list(dict.fromkeys(values)) for values in seen.values()]
    # With one value, testing for it would be no test, and G would miss that attribute.
    return [own if own[1:] else [*own, "an" * (own == [_OTHER]) + _OTHER] for own in domains]


def _added(given: object) -> Iterable[tuple[str, list[str]]]:
    """Read `Sky=Sunny/Cloudy`, several such, or a mapping from names to lists."""
    items: Iterable[Iterable[object]]
    if isinstance(given, Mapping):
        items = given.items()
    else:
        texts = given if isinstance(given, list | tuple) else [given] * (given is not None)
        items = (str(text).partition("=")[::2] for text in texts)
    for name, values in items:
        if isinstance(values, str) or not isinstance(values, Iterable):
            values = str(values).split("/")
        yield str(name).strip(), [category(str(value)) for value in values]


def _vote(learner: CandidateElimination, row: Sequence[str]) -> Fields:
    positive = learner.votes_for(row)
    negative = learner.size() - positive
    prediction = None if bool(positive) == bool(negative) else bool(positive)
    return {"instance": row, "positive": positive, "negative": negative, "prediction": prediction}


def _matched(table: Columns, task: Task) -> Sequence[Column]:
    """Find the attributes among the columns of the file to classify."""
    wanted = names(task.examples)
    if table.has_header:
        columns = [named(table, name) for name in wanted]
    elif len(table.columns) == len(wanted):
        columns = list(table.columns)
    else:
        raise InputError(
            f"{table.source} has no header, and not one column for each attribute",
            "Start it with a row that names the attributes",
        )
    try:
        for column in columns:
            column.check_filled()
    except InputError as error:
        raise error.about(table.source) from None
    return columns


def _written(conjunction: Conjunction, n: int) -> list[str]:
    if conjunction is None:
        return [NOTHING] * n
    fixed = dict(conjunction)
    return [fixed.get(at, ANY) for at in range(n)]


def value_rows(columns: Sequence[Column]) -> list[tuple[str, ...]]:
    for column in columns:
        if NOTHING in column.cells:
            raise InputError(f"{column.where(NOTHING)}: {NOTHING} stands for no value", "Rename it")
    return list(zip(*(map(category, column.cells) for column in columns), strict=True))


def _near_duplicates(attributes: Sequence[str], columns: Iterable[Iterable[str]]) -> list[str]:
    pairs = zip(attributes, columns, strict=True)
    return [warning for name, values in pairs for warning in near_duplicates(name, values)]
