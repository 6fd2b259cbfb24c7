"""Where a message offers a value or a flag as the fix, following it gives an answer."""

import random
import re
import shlex

import pytest

from colt_calc.registry.loading import load

ENTRIES = load().entries
WHOLES = ("0", "1", "2", "25", "4000")
REALS = ("0", "0.001", "0.3", "0.5", "0.9", "1", "7", "95")
TRIES = 8


def line(words, values):
    flags = (word for name, text in values.items() for word in (f"--{name}", text))
    return shlex.join([*words, *flags])


def offers(message, words, values):
    """Yield the command that each offer in a message leads to."""
    for run_of_flags in re.findall(r"((?:--[\w-]+ \S+ )+)would ", message):
        yield line(words, values | dict(re.findall(r"--([\w-]+) (\S+)", run_of_flags)))
    if "--force" in message:
        yield line([*words, "--force"], values)
    yield from re.findall(r"For example: colt (.*)", message)


def awkward_questions(entry):
    rng = random.Random(entry.id)
    numeric = [
        n for n, p in entry.parameters.items() if p.type != "function" and n not in entry.best
    ]
    targets = [name for name, trend in entry.monotone.items() if trend.direction != "none"]
    yield ["bound", entry.id], {}
    for attempt in range(2 if entry.steer else TRIES):
        target = rng.choice(targets) if attempt % 2 else entry.gives
        values = {**entry.example.inputs, entry.gives: entry.example.answer}
        for name in rng.sample(numeric, min(2, len(numeric))):
            parameter = entry.parameters[name]
            if name != target:
                values.pop(name, None)
                pool = WHOLES if parameter.type == "integer" else REALS
                values[rng.choice(parameter.spellings)] = rng.choice(pool[1:-3] * 3 + pool)
        values.pop(target, None)
        yield ["invert", entry.id, "--for", target], values
    for name in numeric if entry.conditions else ():
        for text in WHOLES if entry.parameters[name].type == "integer" else REALS[:6]:
            if name != entry.gives:
                yield ["bound", entry.id], {**entry.example.inputs, name: text}


@pytest.mark.parametrize("entry", ENTRIES.values(), ids=ENTRIES)
def test_following_an_offer_gives_an_answer(colt, entry):
    followed = 0
    for words, values in awkward_questions(entry):
        run = colt(line(words, values))
        for command in offers(run.err, words, values) if run.code else ():
            assert colt(command).code == 0, f"{line(words, values)}\n{run.err}"
            followed += 1
    assert followed


@pytest.mark.parametrize(
    "entry", [e for e in ENTRIES.values() if e.compare and e.gives == "m"], ids=lambda e: e.id
)
def test_the_comparison_that_a_panel_offers_is_sharper(colt, monkeypatch, entry):
    monkeypatch.setenv("COLUMNS", "300")
    panel = colt(line(["bound", entry.id, "--steps"], entry.example.inputs)).out
    assert entry.title in panel
    for command in re.findall(r"sharper bound exists: colt (compare .+)", panel):
        best = colt(f"{command} --format json").json[entry.kind]
        own = int(entry.example.answer)
        assert best > own if entry.kind == "necessary" else best < own


@pytest.mark.parametrize(
    ("arguments", "offer"),
    [
        ("bound lower --d 1 --accuracy 50% --delta 0.4", "--d 2 --accuracy 0.875 --delta 0.0714 "),
        ("bound lower --d 3 --epsilon 0.5", "--epsilon 0.125 "),
        ("invert vc --for d --m 5 --eps 0.1", "--m 562 "),
        ("invert vc --for delta --m 5 --eps 0.1 --d 3", "--m 1686 "),
    ],
)
def test_an_offer_is_the_nearest_value_under_the_users_own_name(colt, arguments, offer):
    assert offer in colt(arguments).err
