"""The halving algorithm learns one of H parity functions, a class whose VC dimension d is lg H
rounded down. One run with more mistakes than the bound refutes it. The adversary shows d shattered
points and contradicts every prediction, which tests `mistakes-lower` too: a run with fewer than d
mistakes would refute that. It then goes over those points and a few random ones, until the learner
gets them all right. In random order the target and the examples are uniform, a run ends when one
candidate is left, and a lower bound makes no claim. The class is held in memory, which limits H to
some millions.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import log10

import numpy as np

from colt_calc.calculator.settings import Settings
from colt_calc.learners.experts import Halving
from colt_calc.registry.model import Entry
from colt_calc.simulation.claims import Claim, LimitClaim
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Setup
from colt_calc.simulation.online import (
    MISTAKES,
    ORDER,
    OnlineExperiment,
    patience,
    play,
    until_known,
)
from colt_calc.simulation.options import HYPOTHESES
from colt_calc.simulation.pac import run_cost

FORCED = "forced mistakes"
_RANDOM_PROBES = 16


def parity(mask: int) -> Callable[[int], bool]:
    """Return the concept that is true when an odd number of the bits in `mask` are on."""
    return lambda instance: (instance & mask).bit_count() % 2 == 1


class HalvingExperiment(OnlineExperiment):
    summary = "The halving algorithm votes among the hypotheses that are still consistent."
    options = (
        HYPOTHESES._replace(default="1000"),
        ORDER,
    )
    bounds = ("halving", "mistakes-lower")
    learner_ids = (*ANY_LEARNER, "halving")
    kinds = ("upper", "necessary")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.size: int = settings.values["H"]
        # The masks below 2^d shatter the d lowest bits, and no class shatters more than lg H.
        self.d = self.size.bit_length() - 1
        self.bits = (self.size - 1).bit_length()

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {"H": self.size, "d": self.d}

    def measures(self, setup: Setup) -> Sequence[str]:
        return [MISTAKES, FORCED]

    def claims(self, setup: Setup) -> Sequence[Claim]:
        bound = setup.bound
        if bound.necessary:
            void = "Only an adversary forces mistakes. Use --order adversarial."
            return [LimitClaim(MISTAKES, bound.value, True, None if self.adversarial else void)]
        claims = [LimitClaim(MISTAKES, bound.value)]
        if self.adversarial:
            claims.append(LimitClaim(FORCED, int(bound.other("mistakes-lower", d=self.d)), True))
        return claims

    def cost(self, setup: Setup) -> Cost:
        # A large class outgrows the processor's cache, and keeps the garbage collector busy.
        each = 1.3e-6 + 9e-7 * max(log10(self.size) - 4, 0)
        return run_cost(self.size * each + self.bits * 6e-6, self.size * 350, "Lower --H")

    def mistakes(self, setup: Setup, rng: np.random.Generator) -> int:
        learner = Halving(map(parity, range(self.size)))
        if self.adversarial:
            return play(setup, learner, self.adversary(learner, rng))
        target, mistakes = parity(int(rng.integers(self.size))), 0
        for _ in range(patience(setup)):
            if len(learner.candidates) <= 1:
                break
            instance = int(rng.integers(1 << self.bits))
            mistakes += learner.predict(instance) != target(instance)
            # Unlike the other on-line learners, this one also learns from what it gets right.
            learner.learn(instance, target(instance))
        return mistakes

    def adversary(
        self, learner: Halving[int], rng: np.random.Generator
    ) -> Iterator[tuple[int, bool]]:
        """Contradict the learner while the class allows it, then look for what it gets wrong."""
        points, mask = [1 << bit for bit in rng.permutation(self.d).tolist()], 0
        # Whatever labels these points get, some concept of the class gives them.
        for point in points:
            label = not learner.predict(point)
            mask |= point * label
            yield point, label
        # Two concepts may be left, which differ on the next bit.
        top = 1 << self.d
        if mask | top < self.size and not learner.predict(top):
            mask |= top
        target = parity(mask)
        points += [top] * (self.bits > self.d)
        points += rng.integers(1 << self.bits, size=_RANDOM_PROBES).tolist()
        yield from until_known(learner, [(point, target(point)) for point in points])

    def describe(self, setup: Setup) -> str:
        order = "against an adversary" if self.adversarial else "on uniform random examples"
        return (
            f"Halving over {self.size} parity functions of {self.bits} bits "
            f"(VC dimension {self.d}), {order}."
        )


EXPERIMENT = HalvingExperiment
