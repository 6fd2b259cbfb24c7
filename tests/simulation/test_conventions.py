"""What holds across all the experiments: their flags, their JSON keys, and plain learners."""

import ast
import re
from pathlib import Path

import pytest
from simulation.needs import needed

from colt_calc import learners
from colt_calc.registry.loading import load
from colt_calc.simulation.catalog import find_experiment, learner_names
from colt_calc.simulation.run import simulate

# Scripts read these keys, so one may be added but never renamed.
FACTS = {
    "adaboost": "k least_edge",
    "box": "target_mass",
    "dataset": "rows best_error mean_error mean_training_error baseline_error realizable "
    "attributes rows_left_out",
    "dfa": "mean_membership_queries mean_states",
    "doubling": "test_threshold mean_examples",
    "erm": "hypotheses best_error rival_error guarantee chose_best_rate",
    "find-s": "k target_mass",
    "k-cnf": "width clauses target_mass",
    "lower": "witness j",
    "monotone-dnf": "width",
    "monotone-dnf --m 5": "width mean_examples",
    "noise": "k target_mass",
    "occam": "k target_mass p mean_literals",
    "sq": "true_answers",
    "sq-conjunctions": "k target_mass most_queries",
    "sq-conjunctions --m 99 --eta-max 0.2": "k target_mass most_queries rates_tried "
    "second_sample_size",
    "sq-intersection": "pool_size most_queries",
    "version-space": "rival_error mean_version_space_size",
}
RESERVED = re.compile(
    "learner|bound|bound_value|seed|trials|verdict|m|failures|failure_rate|interval|limit|worst"
    "|measured_m.*|known_sizes|curve|claimed_rate|trials_to_settle|class|description"
    "|options|claims|interrupted|warnings|error|onset"
)


@pytest.mark.parametrize("line", sorted({*learner_names(), *FACTS}))
def test_facts_keep_their_keys(line):
    learner, *words = line.replace("--", "").split()
    options = dict(zip(words[::2], words[1::2], strict=True))
    keys = [
        fact.key
        for fact in simulate(load(), learner, {**options, **needed(learner), "trials": 1}).facts
    ]
    assert keys == FACTS.get(line, "").split()
    assert all(re.fullmatch("[a-z_]+", key) and not RESERVED.fullmatch(key) for key in keys)


@pytest.mark.parametrize("learner", learner_names())
def test_options_have_the_spellings_of_the_registry(learner):
    parameters = load().parameters
    for option in find_experiment(learner).options:
        if option.name in parameters:
            assert set(option.parameter.spellings) == set(parameters[option.name].spellings)


def test_learners_import_nothing_else_of_the_project():
    for path in Path(learners.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not re.search(r"colt_calc(?!\.learners)|from \.", ast.unparse(node)), path
