"""Exact votes of experts: halving (Goldman, 4.1.2) and weighted majority (Figure 7)."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Generic, TypeVar

Instance = TypeVar("Instance")


class Halving(Generic[Instance]):
    def __init__(self, concepts: Iterable[Callable[[Instance], bool]]) -> None:
        self.candidates = list(concepts)

    def predict(self, instance: Instance) -> bool:
        """A tie goes to the negative side."""
        return 2 * sum(concept(instance) for concept in self.candidates) > len(self.candidates)

    def learn(self, instance: Instance, label: bool) -> bool:
        """Predict, then see the label. Return whether the prediction was a mistake."""
        mistake = self.predict(instance) != label
        self.candidates = [concept for concept in self.candidates if concept(instance) == label]
        return mistake


class WeightedMajority:
    """The figure demotes the wrong experts only after a mistake. With `always`, in every round."""

    def __init__(self, n: int, beta: Fraction, *, always: bool = False) -> None:
        self.weights = [1] * n
        self.beta, self.always = beta, always
        self._updates = 0

    def exact_weights(self) -> list[Fraction]:
        """Return the weights as the figure has them, without the scale that keeps them whole."""
        scale = self.beta.denominator**self._updates
        return [Fraction(weight, scale) for weight in self.weights]

    def predict(self, votes: Sequence[bool]) -> bool:
        q1 = sum(w for w, vote in zip(self.weights, votes, strict=True) if vote)
        q0 = sum(self.weights) - q1
        return q0 < q1

    def learn(self, votes: Sequence[bool], label: bool) -> bool:
        """Predict from the experts' votes, then see the label. Return whether that was wrong."""
        mistake = self.predict(votes) != label
        if not (mistake or self.always):
            return False
        # Only ratios matter. Scaling all by beta's denominator keeps the weights whole numbers.
        wrong, right = self.beta.as_integer_ratio()
        self.weights = [
            w * (right if vote == label else wrong)
            for w, vote in zip(self.weights, votes, strict=True)
        ]
        self._updates += 1
        return mistake
