"""FIND-S and candidate elimination, over conjunctions of attributes or over a finite rule."""

from collections.abc import Iterable, Mapping, Sequence

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.class_spec import rule_parts
from colt_calc.classes.rules.finite import FiniteClass, open_names, tabulated
from colt_calc.classes.rules.reading import read_rule
from colt_calc.errors import InputError, LimitError, listed, quoted
from colt_calc.learners.candidate_elimination import (
    CandidateElimination,
    Conjunction,
    ListedVersionSpace,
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
    if task.options["rule"] or task.options["where"]:
        return _over_a_rule(task)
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
            result["classified"] = [
                _vote(row, learner.votes_for(row), learner.size()) for row in new
            ]
    except TooLargeError:
        raise LimitError(
            f"The version space is too large to trace: G passes {_MOST_GENERAL} hypotheses, or "
            "takes too long to count and write out",
            "Put the positive examples first, use fewer --attributes, or trace find-s for S alone",
        ) from None
    steps, unfit = _without_mistakes(followed, "conjunction")
    warnings = [*_near_duplicates(names(examples), domains), *unfit]
    rule = (
        f"{ANY} stands for any value, and {NOTHING} for none. There is a prediction only where "
        "the whole version space agrees. An attribute's values are those seen in the table and in "
        f"any file to classify, and any that were added. One that has only one also gets {_OTHER}."
    )
    return Working(rule, names(examples), start, steps, result, warnings=warnings)


def _over_a_rule(task: Task) -> Working:
    examples, options = task.examples, task.options
    if options["values"] or not options["rule"]:
        raise InputError(
            "--where goes with --rule, and --values does not", "Give the ranges in --where"
        )
    text, _, where = rule_parts(options["rule"])
    rule = read_rule(text, names(examples), options["where"] or where)
    if (table := tabulated(rule)) is None:
        left = open_names(rule) or rule.inputs
        raise InputError(
            f"A version space needs finitely many values of {listed(left)}",
            f"Add them to --where, as in '{', '.join(left)} in 0..10'",
        )
    points = _places(table, examples.attributes)
    learner, written = ListedVersionSpace(table.hypotheses, _MOST_GENERAL), 0

    def shown(edge: Sequence[int]) -> list[list[str]]:
        chosen = sorted(table.hypotheses[h] for h in edge if h)
        pairs = (zip(rule.parameters, values, strict=True) for values in chosen)
        return [[NOTHING]] * (0 in edge) + [
            [f"{n}={number_text(x)}" for n, x in own] for own in pairs
        ]

    def state() -> Fields:
        nonlocal written
        edges = {"S": shown(learner.specific), "G": shown(learner.general)}
        if (written := written + sum(map(len, edges.values())) * learner.size()) > 5 * _MOST_WORK:
            raise TooLargeError
        return {**edges, "version_space": learner.size()}

    def working(point: int) -> Fields:
        return {} if learner.is_unanimous(point) else {"prediction": None}

    try:
        start = state()
        followed = follow(learner, points, examples, state, working)
        result = dict(state())
    except TooLargeError:
        raise LimitError(
            f"The version space is too large to trace: S or G passes {_MOST_GENERAL} hypotheses, "
            "or takes too long to find",
            "Narrow the ranges in --where",
        ) from None
    if task.unlabeled:
        columns = _matched(task.unlabeled, task)
        rows = zip(_places(table, columns), value_rows(columns), strict=True)
        result["classified"] = [
            _vote(row, learner.votes_for(at), learner.size()) for at, row in rows
        ]
    convention = (
        f"The class is {rule.explicit}, {rule.roles}. Parameters that give the same set count as "
        f"one hypothesis, shown by the least of them, and {NOTHING} is the empty set. S has the "
        "least sets and G the greatest. There is a prediction only where the whole version space "
        "agrees."
    )
    steps, warnings = _without_mistakes(followed, "hypothesis")
    return Working(convention, names(examples), start, steps, result, warnings=warnings)


def _places(table: FiniteClass, columns: Sequence[Column]) -> list[int]:
    """Find each row among the points of a finite rule."""
    known = {point: place for place, point in enumerate(table.points)}
    rows = list(zip(*(column.numbers() for column in columns), strict=True))
    for line, row in zip(columns[0].lines, rows, strict=True):
        if row not in known:
            raise InputError(
                f"Line {line}: the point ({', '.join(map(number_text, row))}) is not one that "
                "--where allows",
                "Widen the ranges, or correct the row",
            )
    return [known[row] for row in rows]


def _without_mistakes(followed: Sequence[Fields], kind: str) -> tuple[list[Fields], list[str]]:
    """A split vote is no prediction, so there is no count of mistakes. Also return any warning."""
    steps: list[Fields] = [
        {key: step[key] for key in step if key != "mistake"} for step in followed
    ]
    emptied = [step["example"] for step in steps if not step["G"]]
    return steps, [
        f"No {kind} fits: the version space is empty from example {number} on. Check the labels."
        for number in emptied[:1]
    ]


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


def _vote(row: Sequence[str], positive: int, size: int) -> Fields:
    negative = size - positive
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
