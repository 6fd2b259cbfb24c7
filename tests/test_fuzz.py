"""Whatever the readers are fed, the outcome is an answer or one of colt's own errors."""

from contextlib import suppress
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from colt_calc import ColtError, bound, check, invert
from colt_calc.catalog.audit import audit
from colt_calc.registry.building import build

ROOT = Path(__file__).parent.parent
COURSE = (ROOT / "tests" / "registry" / "course.yaml").read_text(encoding="utf-8")
# The declarations that the course's file builds on, without the time that all the bounds take.
SHARED = (ROOT / "formulas.yaml").read_bytes().partition(b"\nerrata:")[0]
quick = settings(max_examples=150, suppress_health_check=list(HealthCheck))

NUMERALS = st.sampled_from(
    [
        "0",
        "1",
        "2",
        "3",
        "0.5",
        ".1",
        "1,5",
        "1e400",
        "1e-400",
        "9^9^9",
        "2^2^100",
        "e",
        "pi",
        "10%",
    ]
)
EXPRESSIONS = st.recursive(
    NUMERALS,
    lambda inner: (
        st.builds("({}){}({})".format, inner, st.sampled_from("+-*/^"), inner)
        | st.builds(
            "{}({})".format, st.sampled_from(["-", "ln", "lg", "exp", "sqrt", "floor"]), inner
        )
        | st.builds(
            "{}({},{})".format, st.sampled_from(["C", "max", "Phi", "logbase"]), inner, inner
        )
        | st.builds("({})!".format, inner)
    ),
    max_leaves=5,
)
NOISE = st.text("0123456789.,_eE+-*/^()!%<=> mdClnx²−√\t\x00'", max_size=12)


@quick
@given(EXPRESSIONS | NOISE, st.sampled_from(["H", "eps", "answer", "class", "growth", "m"]))
def test_expressions(text, place):
    with suppress(ColtError):
        if place == "answer":
            assert check("finite", H=973, eps=0.1, answer=text).expected == 99
        elif place == "class":
            assert bound("finite", class_=f"k-cnf:n=5,k={text}", eps=0.1).value > 0
        elif place == "growth":
            assert bound("vc-rademacher", growth=f"m*{text}", m=100).value > 0
        elif place == "m":
            assert invert("finite", m=text, H=973).value > 0
        else:
            assert bound("finite", **{"H": 973, "eps": 0.1, place: text}).value > 0


def mutated(text, pieces):
    edits = st.lists(st.tuples(st.integers(0, len(text)), st.integers(0, 12), pieces), max_size=3)

    def apply(changes):
        result = text
        for place, length, piece in changes:
            result = result[:place] + piece + result[place + length :]
        return result

    return edits.map(apply)


YAML_PIECES = st.sampled_from(
    [
        "",
        "\n",
        ": ",
        "- ",
        "[",
        "{",
        "}",
        "&a ",
        "*a",
        "!x ",
        '"',
        "\t",
        "0",
        "m",
        "-1",
        "/0",
        "^m",
        " ",
    ]
)


@quick
@given(mutated(COURSE, YAML_PIECES))
def test_registries(text):
    try:
        registry = build([("shared", SHARED), ("course.yaml", text.encode())])
    except ColtError as error:
        assert str(error).startswith("course.yaml, line ")
    else:
        assert audit(registry).bounds == len(registry.entries)


TABLES = [
    "name,d,eps,answer\na,3,0.1,1686\nb,4,10%,2\n",
    'Title\n\nd;eps;bound;answer\n3;0,1;vc;1\n"4";0,2;lower;2\n',
    '{"d": 3, "eps": 0.1, "answer": 1}\n{"d": 4, "eps": "1/10", "x": [1, {"y": null}]}\n',
    "a,b,c\n0,1,0\n1,1,0\n",
]
TABLE_PIECES = st.sampled_from(
    [
        "",
        "\n",
        "\r",
        ",",
        ";",
        "\t",
        '"',
        "{",
        "]",
        "\x00",
        "\ufeff",
        "é",
        "1e999",
        "NaN",
        "PK\x03\x04",
    ]
)


@quick
@given(
    st.one_of(*(mutated(table, TABLE_PIECES) for table in TABLES)),
    st.sampled_from(["utf-8", "utf-16", "utf-16-be"]),
    st.sampled_from(
        [
            "batch --bound vc",
            "batch --bound vc --format json",
            "grade --bound vc",
            "class --table -",
        ]
    ),
)
def test_tables(colt, text, encoding, command):
    run = colt(command, stdin=text.encode(encoding))
    assert run.code in (0, 1) or "error: " in run.err
