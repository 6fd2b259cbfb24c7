"""Everything that a release answered is still answered. A record is never edited."""

import json
import math
from pathlib import Path

import pytest
from release.probing import PROBES, kind_of

RECORDS = [
    json.loads(line) | {"release": path.stem}
    for path in sorted(Path(__file__).parent.glob("*.jsonl"))
    for line in path.read_text().splitlines()
]
# These may gain items, and the items may come in another order.
CATALOGS = {"bounds": "id", "classes": "class", "rows": "bound", "skipped": "bound"}
SETS = ("aliases", "variants")

# What a release had wrong, as CHANGELOG.md lists: the start of a probe, and the key that changed.
CORRECTED = {
    "1.0.0": {
        "show holdout-exact ": ["conditions"],
        "show holdout-kl ": ["conditions"],
        "class halfspace-intersections:": ["d", "d_exact", "growth_exact"],
        **{
            f"class {id}:": ["growth_exact"]
            for id in ("conjunctions", "attributes", "decision-lists", "boxes", "polygons")
        },
    },
    "1.1.0": {
        "show holdout-lower ": ["kind", "formula"],
        "bound holdout-lower ": ["kind", "raw"],
        "invert holdout-lower ": ["kind", "raw", "value"],
        "simulate dataset ": ["mean_error"],
        "list --format": ["holdout-lower"],
    },
}


def differences(old, new, path=()):
    """Yield the path of each thing that `new` has lost or changed."""
    key = path[-1] if path else None
    if old is None:  # a key that was there, with nothing promised of its value
        return
    if isinstance(old, dict) and list(old) == ["type"]:
        if new is not None and old not in (new, kind_of(new)):
            yield path
    elif isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            if name in new:
                yield from differences(value, new[name], (*path, name))
            else:
                yield (*path, name)
    elif isinstance(old, list) and isinstance(new, list):
        if key in SETS:
            yield from [path] * (not set(old) <= set(new))
        elif key == "columns":
            yield from [path] * (new[: len(old)] != old)
        elif key in CATALOGS and (id := catalog_key(old, CATALOGS[key])):
            yield from differences(by(id, old), by(id, new), path)
        elif len(old) != len(new):
            yield path
        else:
            for place, pair in enumerate(zip(old, new, strict=True)):
                yield from differences(*pair, (*path, place))
    elif old != new or type(old) is not type(new):
        yield path


def catalog_key(rows, usual):
    unique = (id for id in (usual, "id", "class") if all(id in row for row in rows))
    return next((id for id in unique if len(by(id, rows)) == len(rows)), None)


def by(id, rows):
    return {row.get(id): row for row in rows}


def best_bounds(saw):
    """Return the two ends of a comparison, which a later release may bring closer."""
    data = saw.get("objects", [saw])[0]
    high = float(saw["lines"][0]) if saw.get("lines") else data.get("sufficient")
    return data.get("necessary") or 0, high or math.inf


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["arguments"][0][:90])
def test_what_a_release_answered_stands(record):
    question, old = record["arguments"][0], record["saw"]
    new = PROBES[record["probe"]](*record["arguments"])
    if question.startswith("list") and question.endswith("--format value"):
        old, new = ({"aliases": saw["lines"]} for saw in (old, new))
    elif question.endswith(("--format csv", "--format value")) and old["exit"] == 2:
        # A format that had no meaning for a result may gain one.
        old = old if old.get("lines") != [] else {}
    corrected = CORRECTED.get(record["release"], {}).items()
    excused = {key for start, keys in corrected if question.startswith(start) for key in keys}
    if question.startswith("compare") and old.get("exit", 0) == 0 and record["probe"] != "flags":
        (low, high), (new_low, new_high) = map(best_bounds, (old, new))
        assert low <= new_low and new_high <= high
        excused |= {"necessary", "sufficient", "lines"}
    assert [path for path in differences(old, new) if excused.isdisjoint(path)] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"value": 99}, {"value": 98}),
        ({"value": 1}, {"value": 1.0}),
        ({"raw": None}, {}),
        ({"source": {"type": "str"}}, {"source": {"type": "list"}}),
        ({"columns": ["a", "b"]}, {"columns": ["a", "new", "b"]}),
        ({"rows": [{"bound": "vc"}]}, {"rows": [{"bound": "finite"}]}),
        ({"aliases": ["blumer"]}, {"aliases": []}),
        ({"lines": ["1"]}, {"lines": ["1", "2"]}),
    ],
)
def test_a_break_is_seen(old, new):
    assert list(differences(old, new))
    assert not list(differences(old, old))
