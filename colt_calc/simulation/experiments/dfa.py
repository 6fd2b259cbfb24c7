"""Angluin's L* learns a random automaton of `--states` states over the letters 0 and 1 (Goldman,
sections 4.2 and 5.1).

The teacher gives a shortest counterexample. One run that asks more equivalence queries than the
bound allows refutes it. So does one that ends with another language than the target's, which is
checked on the product of the two automata. With `--bound equivalence-to-pac`, which `--eps`,
`--delta`, `--m` and `--length` also select, each equivalence query is a search through fresh
uniform strings of `--length` letters. A trial then fails when the true error, counted on all such
strings, is above eps.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.learners.l_star import LETTERS, Automaton, l_star
from colt_calc.registry.model import Entry
from colt_calc.simulation.claims import Claim, LimitClaim, Outcomes
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Fact, Setup
from colt_calc.simulation.options import DELTA, EPS
from colt_calc.simulation.pac import ERROR, PacExperiment, RoundSizes, run_cost
from colt_calc.simulation.tally import Tally

EQUIVALENCE, MEMBERSHIP = "equivalence queries", "membership queries"
WRONG, STATES = "wrong languages", "states"


class Dfa(PacExperiment):
    summary = "L* identifies a finite automaton from membership and equivalence queries."
    options = (
        Option("states", "states of the target", "integer", "[1, 1000]", "20"),
        Option("length", "letters in a random string", "integer", "[1, 60]", "12"),
        EPS,
        DELTA,
    )
    bounds = ("dfa", "equivalence-to-pac")
    learner_ids = (*ANY_LEARNER, "equivalence-queries", "l-star")
    quantities = ("queries", "m")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.states: int = settings.values["states"]
        self.length: int = settings.values["length"]
        self._searches = RoundSizes()

    def default_bound(self) -> str:
        return self.bounds[bool(self.settings.given & {"eps", "delta", "m", "length"})]

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {"states": self.states, "i": 1, "eps": self.eps, "delta": self.delta}

    def claims(self, setup: Setup) -> Sequence[Claim]:
        if setup.bound.quantity != "m":
            return [LimitClaim(EQUIVALENCE, setup.bound.value), LimitClaim(WRONG, 0)]
        rounds = int(setup.bound.other("dfa", states=self.states))
        return [self.error_claim(), LimitClaim(EQUIVALENCE, rounds)]

    def cost(self, setup: Setup) -> Cost:
        n, letters = self.states, self.length if setup.m else 4
        seconds = 2e-4 + n * letters * (6e-5 + n * 1.5e-6)
        if setup.m:
            seconds += 2 * self._searches.at(setup, n) * (2e-6 + letters * 2e-7)
        return run_cost(seconds, 1e5 + 4000 * n * letters + 50 * setup.m, "Lower --states or --m")

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        rounds, members, states, wrong = np.array(
            [self._trial(setup, rng) for _ in range(trials)]
        ).T
        counts = {EQUIVALENCE: rounds, MEMBERSHIP: members, STATES: states}
        outcomes = {measure: Outcomes(values) for measure, values in counts.items()}
        if setup.bound.quantity != "m":
            return {**outcomes, WRONG: Outcomes(wrong)}
        return {**outcomes, ERROR: self.counted_errors(wrong, 2**self.length)}

    def _trial(self, setup: Setup, rng: np.random.Generator) -> tuple[int, ...]:
        target, asked = random_automaton(self.states, rng), Counter[str]()
        samples = setup.bound.quantity == "m"

        def member(word: str) -> bool:
            asked[MEMBERSHIP] += 1
            return target.accepts(word)

        def counterexample(hypothesis: Automaton) -> str | None:
            asked[EQUIVALENCE] += 1
            if not samples:
                return shortest_difference(target, hypothesis)
            drawn = rng.integers(2**self.length, size=self._searches.at(setup, asked[EQUIVALENCE]))
            words = (format(number, f"0{self.length}b") for number in drawn.tolist())
            return next((w for w in words if target.accepts(w) != hypothesis.accepts(w)), None)

        found = l_star(member, counterexample)
        if samples:
            wrong = differences(target, found, self.length)
        else:
            wrong = shortest_difference(target, found) is not None
        return asked[EQUIVALENCE], asked[MEMBERSHIP], len(found.moves), wrong

    def describe(self, setup: Setup) -> str:
        teacher = "exact equivalence queries"
        if setup.bound.quantity == "m":
            teacher = (
                f"equivalence queries replaced by uniform strings of {self.length} letters, "
                f"the first time {setup.m}"
            )
        return (
            f"L* on random automata of {self.states} state{'s' * (self.states > 1)}, with "
            f"{teacher}."
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        members, states = tallies[MEMBERSHIP].mean, tallies[STATES].mean
        return [
            Fact(
                "mean_membership_queries",
                members,
                "Membership queries",
                f"{members:.0f} on average",
            ),
            Fact("mean_states", states, "States learned", f"{states:.1f} on average"),
        ]


def random_automaton(states: int, rng: np.random.Generator) -> Automaton:
    """Every state can be reached, though a few may be alike."""
    moves = rng.integers(states, size=(states, 2)).tolist()
    unused = [(0, 0), (0, 1)]
    for state in range(1, states):
        earlier, letter = unused.pop(rng.integers(len(unused)))
        moves[earlier][letter] = state
        unused += [(state, 0), (state, 1)]
    return Automaton(moves, (rng.random(states) < 0.5).tolist())


def shortest_difference(a: Automaton, b: Automaton) -> str | None:
    """Search the product automaton, breadth first, for a string that only one of them accepts."""
    words, pending = {(0, 0): ""}, [(0, 0)]
    for p, q in pending:
        if a.accepting[p] != b.accepting[q]:
            return words[p, q]
        for letter, pair in zip(LETTERS, zip(a.moves[p], b.moves[q], strict=True), strict=True):
            if pair not in words:
                words[pair] = words[p, q] + letter
                pending.append(pair)
    return None


def differences(a: Automaton, b: Automaton, length: int) -> int:
    """Count the strings of this length that only one of them accepts."""
    ways = Counter({(0, 0): 1})
    for _ in range(length):
        earlier, ways = ways, Counter()
        for (p, q), count in earlier.items():
            for pair in zip(a.moves[p], b.moves[q], strict=True):
                ways[pair] += count
    return sum(count for (p, q), count in ways.items() if a.accepting[p] != b.accepting[q])


EXPERIMENT = Dfa
