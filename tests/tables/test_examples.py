"""One reader for tables of examples, in the layouts that people have."""

import io

import numpy as np
import pandas as pd
import pytest

from colt_calc import InputError, simulate, trace
from colt_calc.tables.columns import Limit
from colt_calc.tables.examples import Reading, read_examples

RNG = np.random.default_rng(0)
X, Y = RNG.integers(1, 99, (30, 3)) / 8, RNG.integers(2, size=30)
FRAME = pd.DataFrame(X, columns=list("abc")).assign(y=Y)
ROWS = [[*map(str, row), str(y)] for row, y in zip(X, Y, strict=True)]


def joined(rows, mark=","):
    return "".join(mark.join(row) + "\n" for row in rows)


def saved(**options):
    np.savetxt(text := io.StringIO(), FRAME, **options)
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (path := tmp_path / "table").write_text(text, encoding="utf-8")
        return read_examples(path, Limit(20_000, 100_000), Reading(**options))

    return read


NUMBERED = [[str(at), *row] for at, row in enumerate(ROWS, start=1)]
LAYOUTS = {
    "UCI": joined(ROWS) + "\n\n",
    "UCI with a count": joined(NUMBERED),
    "UCI with spaces": joined(ROWS, ", "),
    "UCI in columns": joined([["", *row] for row in ROWS], "   "),
    "UCI with doubled tabs": joined(ROWS[:20], "\t") + joined(ROWS[20:], "\t\t"),
    "spaces and a tab": "".join(f"{' '.join(row[:-1])}\t{row[-1]}\n" for row in ROWS),
    "Kaggle": FRAME.set_axis(range(1001, 1091, 3)).to_csv(index_label="PassengerId"),
    "Kaggle with a last comma": FRAME.to_csv(index_label="id").replace("y\n", "y,\n"),
    "write.csv": '"","a","b","c","y"\n' + joined([f'"{n}"', *row] for n, *row in NUMBERED),
    "write.csv2": '"";"a";"b";"c";"y"\n' + joined(NUMBERED, ";").replace(".", ","),
    "write.table": '"a" "b" "c" "y"\n' + joined(([f'"{n}"', *row] for n, *row in NUMBERED), " "),
    "pandas": FRAME.to_csv(),
    "pandas twice": pd.read_csv(io.StringIO(FRAME.to_csv())).to_csv(),
    "pandas, numbered": pd.DataFrame(FRAME.to_numpy()).to_csv(),
    "pandas, numbered, no index": pd.DataFrame(FRAME.to_numpy()).to_csv(index=False),
    "pandas, partly numbered": pd.DataFrame(X).assign(y=Y).to_csv(index=False),
    "pandas, side by side": pd.concat([pd.DataFrame(X), pd.Series(Y)], axis=1).to_csv(),
    "savetxt": saved(),
    "savetxt with a header": saved(header="a b c y", footer="the end"),
    "savetxt with commas": saved(header="Made in May, by us\na,b,c,y", delimiter=","),
    "titles": "Measurements\nMade, in, May, 2020\n\n" + FRAME.to_csv(index=False),
    "comments": "# a, note\n" * 150 + FRAME.to_csv(index=False).replace(",1\n", ",1 # yes, so\n"),
    "a row left out": FRAME.to_csv(index=False) + "# 1,2,3,1\n",
    "Markdown": "|a|b|c|y|\n|:-|-:|:-:|---|\n" + "".join(f"|{'|'.join(r)}|\n" for r in ROWS),
    "JSON": FRAME.to_json(orient="records"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_examples(read, layout):
    found = read(LAYOUTS[layout])
    assert [column.numbers() for column in found.attributes] == X.T.tolist()
    assert found.labels == (Y == 1).tolist()


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("sky,go\nsun,swim\nrain,stay\nsun,swim\n", 3),
        ("sun,swim\nrain,stay\nsun,swim\nsun,stay\n", 4),
        ("sun,swim\nrain,stay\nsun,swim\n", 3),
        ("sky,go\nsun,swim\nrain,stay\n" * 2, 4),
        ("5more,swim\n2,stay\n3,stay\n5more,stay\n4,swim\n", 5),
        ("0,1,swim\n1,0,stay\n", 2),
        ("2019,2020,go\n5,1,swim\n7,0,stay\n8,3,stay\n5,2,swim\n", None),
        ("sun,swim\nrain,stay\nsnow,swim\n", None),
        ("sun,go\nsun,stay\nsnow,swim\n", None),
        ("1.5,2x,swim\n2.5,3,stay\n3.5,4,swim\n", None),
    ],
)
def test_the_first_row_is_certain_or_asked_about(read, text, rows):
    if rows:
        assert len(read(text, positive="swim").labels) == rows
        return
    with pytest.raises(InputError, match="--header or --no-header"):
        read(text, positive="swim")
    counts = [len(read(text, positive="swim", header=given).labels) for given in (True, False)]
    assert counts == [text.count("\n") - 1, text.count("\n")]


@pytest.mark.parametrize(
    ("name", "is_id"),
    [
        *((name, True) for name in ["PassengerId", "Sl.No", "Sample code number", "Loan_ID"]),
        *((name, True) for name in ["customerID", "Serial No.", "RowNumber", "userid"]),
        *((name, False) for name in ["acid", "PAID", "humid", "Page number", "idle", "when"]),
    ],
)
def test_an_id_is_known_by_its_name(read, name, is_id):
    found = read(f"{name},x,y\n7,1,0\n9,1,1\n9,2,1\n")
    assert len(found.attributes) == 2 - is_id and bool(found.notes) == is_id


@pytest.mark.parametrize("pair", ["Y N", "Positive Negative", "pos neg", "T F"])
def test_plain_labels(read, pair):
    yes, no = pair.split()
    assert read(f"a,b\n1,{no}\n2,{yes}\n").labels == [False, True]


def test_one_label_against_the_rest(read):
    found = read("x,gene\n1,AA\n2,Aa\n3,aa\n4,Aa\n", positive="Aa")
    assert found.labels == [False, True, False, True] and "'AA' and 'aa'" in found.notes[0]
    with pytest.raises(InputError, match=r"'>50K\.' may be '>50K' or another"):
        read("x,y\n1,>50K\n2,<=50K\n3,>50K.\n", positive=">50K")
    assert found.spelling(False) == "not Aa"
    assert read("x,y\n1,Spam\n2,spam\n3,ham\n", positive="SPAM").labels == [True, True, False]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("% iris\n@RELATION iris\n@ATTRIBUTE a REAL\n@DATA\n1,x\n", "ARFF format. Save it as CSV"),
        ("+1 1:0.7 2:1\n-1 1:0.5 2:0\n", "LIBSVM"),
        ("part,ok\n# 8 screw,yes\nbolt,yes\nnut,no\n", "may be a comment or an example"),
        ("0,1,0\n1.5,2,1\n2,1,0\n", "--header or --no-header"),
        ("sky,go\nsun,yes\n#sun,no\nrain,no\n", "may start a comment"),
        ("a,y\n1 2,1\n1 2 3,0\n", "there are 3 numbers"),
        ("a,y\nx,1\nNA,0\n", "'NA' marks a missing value"),
        pytest.param("a,y\n" + "1,1\n" * 20_001, "too large", id="a row too many"),
        pytest.param("a,y\n" + '"1",1\n' * 90_000, "too large", id="far too many"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_doubtful_first_column_gets_a_warning(read):
    assert "'x1', give that" in read("red,y,n,y,n\nblue,n,y,y,y\nred,y,y,n,n\n").warnings[0]
    assert "may only name" in read("84230,1,0\n84251,2,1\n84300,1,1\n84348,2,0\n").warnings[0]


def test_a_hash_in_a_value_is_no_comment(read):
    found = read("colour,flat,y\n#f00,4 #3,1\n#0f0,C# 1,0\n")
    assert [column.cells for column in found.attributes] == [["#f00", "#0f0"], ["4 #3", "C# 1"]]


def test_a_long_table_is_read_like_a_short_one(tmp_path):
    frame = pd.concat([FRAME.assign(kind=[*"uv", None] * 10)[["kind", *FRAME]]] * 400)
    frame.iloc[11_000, 1] = None
    frame.to_csv(path := tmp_path / "long.csv")
    short = simulate("dataset", data=frame[:30], trials=1).details
    for data in (path, frame):
        found = simulate("dataset", data=data, trials=1).details
        assert (found["rows"], found["rows_left_out"], found["attributes"]) == (11_999, 1, 6)
        assert found["best_error"] == pytest.approx(short["best_error"], abs=1e-4)


def test_a_file_a_pipe_and_a_frame_agree(colt, tmp_path):
    text = (
        "job,age,y\nclerk,30,no\nNA,41,yes\nClerk,,no\ncook,50,yes\n?,22,no\ncook,35,\nClerk,9,no\n"
    )
    (path := tmp_path / "jobs.csv").write_text(text)
    line = "simulate dataset --trials 20 --m 3 --format json --data"
    frame = simulate("dataset", data=pd.read_csv(path), trials=20, m=3).details
    for data in (colt(f"{line} {path}").json, colt(f"{line} -", text).json):
        assert (data["rows"], data["rows_left_out"], data["attributes"]) == (5, 2, 5)
        assert data["mean_error"] == frame["mean_error"] and "'Clerk'" in data["warnings"][0]


def test_text_among_a_few_whole_numbers_is_a_category():
    table = {"doors": ["2", "3", "5more", "2"], "y": [0, 0, 1, 0]}
    for warnings in (
        simulate("dataset", data=table, trials=1).details["warnings"],
        trace("adaboost", table).warnings,
    ):
        assert "read as categories" in warnings[0]


def test_a_column_of_free_text_gets_the_line_to_type(colt):
    text = "a,ticket,b,y\n" + "".join(f"{i % 7},T{i // 2},{i % 3},{i % 2}\n" for i in range(300))
    assert colt("simulate dataset --data -", text).err.endswith(': --attributes "a,b"\n')


def test_winnow_replays_what_it_traces(colt):
    text = "# bits\nid,a,b,c,kind\n7,0,1,1,up\n8,1,0,0,down\n9,0,1,0,up\n"
    traced = colt("trace winnow --positive up --format json", text).json
    replayed = colt("simulate winnow --sequence - --positive up --format json", text).json
    assert (replayed["worst"], replayed["limit"]) == (traced["mistakes"], traced["limit"])
