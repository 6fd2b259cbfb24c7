"""A user's table of examples, read for an experiment."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from colt_calc.commands import READING
from colt_calc.errors import InputError, MissingInputError, first_few, quoted
from colt_calc.tables.column import MISSING, Column
from colt_calc.tables.columns import Limit
from colt_calc.tables.examples import Reading, read_examples
from colt_calc.tables.features import Feature, feature
from colt_calc.tracing.experts import expert_votes
from colt_calc.tracing.learners import Learner
from colt_calc.tracing.stepping import bit_rows, names

LIMIT = Limit(rows=10**6, cells=5_000_000)
_MOST_NAMED = 5
_MOST_OFFERED = 40  # columns, in a line to copy


class Data(NamedTuple):
    source: str
    features: Sequence[Feature]
    labels: NDArray[np.bool_]
    left_out: int  # rows that lack a number or their label
    notes: Sequence[str]
    warnings: Sequence[str]


def reading_of(options: Mapping[str, Any]) -> Reading:
    return Reading(**{option.name: options[option.name] for option in READING})


def read_data(options: Mapping[str, Any], learner: Learner) -> Data:
    """Where the learner treats both labels alike, either may be the positive one."""
    if options["data"] is None:
        raise MissingInputError("dataset needs a table of examples", "Give its file as --data")
    is_bits = learner.reads in ("bits", "votes")
    examples = read_examples(
        options["data"],
        LIMIT,
        reading_of(options),
        bits=learner.reads == "bits",
        gaps=not is_bits,
        either=not learner.needs_positive,
    )
    target = examples.label
    has_label = [cell not in MISSING for cell in target.cells]
    if is_bits:
        bits = np.array((bit_rows if learner.reads == "bits" else expert_votes)(examples), float)
        features = list(map(Feature, names(examples), bits.T))
    else:
        features = _features(examples.attributes, has_label)
    gaps = {target.name: has_label.count(False)}
    whole = np.ones(sum(has_label), np.bool_)
    for item in features:
        gaps[item.name] = int(np.count_nonzero(absent := np.isnan(item.values)))
        whole &= ~absent
    labels = np.array(examples.labels)[has_label][whole]
    left_out = len(has_label) - len(labels)
    warnings = [*examples.warnings, *(text for item in features for text in item.warnings)]
    if left_out:
        warnings.append(_lacking(gaps, left_out, len(has_label)))
        features = [_kept(item, whole) for item in features]
    if labels.all() or not labels.any():
        raise InputError(
            f"Every {'whole ' * bool(left_out)}row has the label "
            f"{quoted(examples.spelling(bool(labels[0])))}, so there is nothing to learn",
            "Give rows of two classes, or name the column that has them with --label",
        )
    varying = [item for item in features if learner.is_online or np.ptp(item.values)]
    constant = [item.name for item in features if not (learner.is_online or np.ptp(item.values))]
    if not varying:
        raise InputError("No attribute differs from row to row", "Add one that does")
    notes = list(examples.notes)
    for remark, columns in (
        ("Read as categories", [item.name for item in varying if item.is_category]),
        ("Left out, as constant", constant),
    ):
        if columns:
            notes.append(f"{remark}: {first_few([*map(quoted, columns)], _MOST_NAMED)}.")
    if options["label"] is None:
        notes.append(f"The label is the last column, {quoted(target.name)}.")
    return Data(examples.source, varying, labels, left_out, notes, warnings)


def _features(columns: Sequence[Column], kept: Sequence[bool]) -> list[Feature]:
    """A line with no label may be a footer, whose text says nothing about its column."""
    features, errors = [], []
    for column in columns:
        if not all(kept):
            cells, lines = [*compress(column.cells, kept)], [*compress(column.lines, kept)]
            column = column._replace(cells=cells, lines=lines)
        try:
            features.append(feature(column))
        except InputError as error:
            errors.append(error)
    names = ",".join(item.name for item in features)
    is_offered = 0 < len(features) <= _MOST_OFFERED and names.count(",") < len(features)
    if errors and is_offered and errors[0].fix.endswith("--attributes") and '"' not in names:
        fix = errors[0].fix.replace(
            "the other columns in --attributes", "the columns that it reads"
        )
        raise InputError(errors[0].cause, fix, command=f'--attributes "{names}"')
    if errors:
        raise errors[0]
    return features


def _kept(item: Feature, rows: NDArray[np.bool_]) -> Feature:
    values = item.values[rows]
    if item.is_category:
        values = np.unique(values, return_inverse=True)[1].astype(np.float64)
    return item._replace(values=values)


def _lacking(gaps: Mapping[str, int], left_out: int, rows: int) -> str:
    worst = sorted(filter(gaps.get, gaps), key=lambda name: -gaps[name])
    where = first_few([f"{gaps[name]} in {quoted(name)}" for name in worst], _MOST_NAMED)
    if 2 * left_out > rows:
        raise InputError(
            f"{left_out} of the {rows} rows lack a number or their label: {where}",
            "Fill them in, or list the other columns in --attributes",
        )
    return f"Left out, for lack of a number or a label: {left_out} of the {rows} rows ({where})."
