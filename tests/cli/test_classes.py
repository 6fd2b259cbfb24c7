import pytest


def described(colt, spec):
    data = colt(f"class {spec} --format json").json
    return data["H"], data["H_exact"], data["d"], data["d_exact"]


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("conjunctions:n=10", (59049, True, 10, True)),
        ("attributes:values=3x2x2x2x2x2", (973, True, 6, True)),
        ("k-term-dnf:n=10,k=2", (3**20, False, 31, False)),
        ("Boxes:n=1+1", (None, True, 4, True)),
        ("closed-sets", (None, True, None, True)),
        ("boolean-functions:n=100", (None, True, 2**100, True)),
    ],
)
def test_size_and_dimension(colt, spec, expected):
    assert described(colt, spec) == expected


def test_the_exact_growth_stands_beside_sauers_bound(colt):
    data = colt("class halfspaces:n=2 --m 4 --format json").json
    assert (data["growth"], data["growth_exact"], data["sauer"]) == (14, True, 15)


def test_a_class_too_large_to_write_still_gives_an_answer(colt):
    assert colt("bound halving --class boolean-functions:n=100").out == f"{2**100}\n"


def test_a_lower_bound_takes_what_the_class_shatters_and_never_an_upper_bound(colt):
    run = colt("bound mistakes-lower --class k-term-dnf:n=10,k=2")
    assert run.out == "10\n" and "d is a lower bound" in run.err
    line = "bound mistakes-lower --class parameters:count=3,bits=8"
    assert colt(line).code == 3
    forced = colt(line + " --force")
    assert forced.out == "24\n" and "No guarantee" in forced.err


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("class boxs:n=2", 2, "Did you mean boxes"),
        ("class boxes --m 3", 2, "needs n"),
        ("bound vc --class perceptron --eps 0.1", 2, "needs n"),
        ("class triangels", 2, "Did you mean triangles"),
        ("class boxes --growth m", 2, "only one"),
        ("class --table a.csv --rule x>a", 2, "only one"),
        ("class --growth m --m 3", 2, "--m is only for a named class"),
        ("class --m 3", 2, "--m is only for a named class"),
        ("class boxes --plot a.png", 2, "--plot is only for a rule"),
        ("class --where a>0", 2, "--where is only for a rule"),
        ("class --growth m+N", 2, "in m alone"),
        ("class --growth m^d", 2, "in m or N alone"),
        ("class boxes:k=2", 2, "takes n"),
        ("class boxes:n=0", 2, "at least 1"),
        ("bound vc --class boxes:n=2 --d 3 --eps 0.1", 2, "already sets d"),
        ("bound finite --class boxes:n=2 --eps 0.1", 3, "such as vc"),
        ("bound sq-vc --class boxes:n=2 --mu 0.5 --theta 0.1", 2, "does not take --class"),
    ],
)
def test_refusals(colt, line, code, message):
    run = colt(line)
    assert run.code == code and message in run.err


def test_every_class_is_listed_and_described(colt):
    classes = colt("class --format json").json["classes"]
    assert len(classes) >= 19
    for kind in classes:
        assert kind["title"] in " ".join(colt(["class", kind["example"]]).out.split())


@pytest.mark.parametrize(
    ("name", "d"),
    [
        ("rectangle", 4),
        ("Axis-Aligned Rectangles", 4),
        ("TRIANGLES", 7),
        ("disc", 3),
        ("positive_ray", 1),
        ("union of two intervals", 4),
        ("half spaces:n=5", 6),
        ("perceptron:d=10", 11),
        ("rectangles:n=3", 6),
        ("parity:n=4", 4),
        ("box:n=1", 2),
    ],
)
def test_a_class_in_a_students_words(colt, name, d):
    data = colt(["class", name, "--format", "json"]).json
    assert (data["d"], data["break_point"]) == (d, d + 1)
    line = ["bound", "vc", "--eps", "0.1"]
    assert colt([*line, "--class", name]).out == colt([*line, "--d", str(d)]).out


def test_a_courses_names_win(colt, tmp_path):
    path = tmp_path / "course.yaml"
    path.write_text(
        "version: 1\nclasses:\n"
        "  triangles: {title: Ours, d: 40, example: {spec: triangles}}\n"
        "  rings: {title: Rings, aliases: circles, d: 2, example: {spec: rings}}\n"
    )
    for name, d in [("triangles", 40), ("Triangle", 40), ("circles", 2), ("discs", 3)]:
        assert colt(["class", name, "--registry", str(path), "--format", "json"]).json["d"] == d


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("boxes", {"d": None, "d_formula": "2*n", "d_exact": True, "open": ["n"]}),
        ("perceptron", {"d_formula": "n+1", "break_point_formula": "n+2"}),
        ("conjunctions", {"H": None, "H_formula": "3^n", "H_infinite": False}),
        ("conjunctions:n=10", {"H_formula": "3^10", "growth_formula_exact": False}),
        ("k-cnf:k=1", {"d_exact": True, "d_formula": "n"}),
        ("k-term-dnf", {"H_formula": "3^(n*k)", "H_exact": False}),
        ("k-term-dnf:n=10,k=2 --m 3", {"break_point_exact": False, "growth_exact": False}),
        ("halfspace-intersections:n=2", {"d_formula": "2*s+1", "d_exact": True}),
        ("triangles --m 7", {"growth": 128, "growth_exact": True}),
        ("triangles --m 8", {"growth_exact": False}),
        ("sines", {"break_point": None, "break_point_exact": True, "growth_formula": "2^m"}),
        ("enjoysport", {"instances": 96, "syntactic": 5120, "H": 973}),  # Mitchell, section 2.3
    ],
)
def test_formulas_and_known_values(colt, spec, expected):
    data = colt(f"class {spec} --format json").json
    found = {k: data[k].replace(" ", "") if isinstance(data[k], str) else data[k] for k in expected}
    assert found == expected


def test_every_name_is_described_with_its_parameters_open(colt):
    for kind in colt("class --format json").json["classes"]:
        for name in [kind["class"].partition(":")[0], *kind["aliases"]]:
            run = colt(["class", name])
            assert kind["title"].lower() in " ".join((run.out or run.err).lower().split())
            assert bool(run.code) == (name == "concentric-circles")


def test_the_steps_show_the_count(colt):
    line = "bound finite --class conjunctions:n=10 --eps 0.1 --steps --format markdown"
    assert "3^{n} = 3^{10} = 59049" in colt(line).out


def test_a_rounded_bound_on_d_is_not_called_equal(colt):
    assert "\\lfloor" in colt("class halfspace-intersections:n=3,s=2 --format markdown").out
