"""Winnow (Goldman, Figure 6). Each weight is zero or a power of alpha, so it is held exactly."""

from fractions import Fraction
from itertools import combinations, product
from math import comb, log1p

import numpy as np
from numpy.typing import NDArray

# Floats are far more accurate than this. A sum relatively closer to theta is redone exactly.
_NEAR = 1e-9


class Winnow:
    def __init__(self, n: int, theta: Fraction, alpha: Fraction, *, to_zero: bool) -> None:
        self.exponents = np.zeros(n)  # minus infinity for a weight of zero
        self.weights = np.ones(n)  # rounded
        self.theta, self.alpha = theta, alpha
        self._rounded_theta, self._log_alpha = float(theta), log1p(alpha - 1)
        self._demotion = -np.inf if to_zero else -1.0

    def exact_weights(self) -> list[Fraction]:
        powers = self.exponents.tolist()
        exact = {p: self.alpha ** int(p) if p > -np.inf else Fraction(0) for p in set(powers)}
        return [exact[power] for power in powers]

    def predict(self, instance: NDArray[np.bool_]) -> bool:
        excess = float((self.weights * instance).sum()) / self._rounded_theta - 1
        if abs(excess) > _NEAR:
            return excess > 0
        exponents, counts = np.unique(self.exponents[instance], return_counts=True)
        powers = zip(exponents.tolist(), counts.tolist(), strict=True)
        total = sum(count * self.alpha ** int(power) for power, count in powers if power > -np.inf)
        return bool(total > self.theta)

    def learn(self, instance: NDArray[np.bool_], label: bool) -> bool:
        """Predict, then see the label. Return whether the prediction was a mistake."""
        if self.predict(instance) == label:
            return False
        self.exponents[instance] += 1.0 if label else self._demotion
        self.weights = np.exp(self.exponents * self._log_alpha)
        return True


def usual_theta(weights: int, alpha: Fraction) -> Fraction:
    """Return half the number of weights, or the least threshold that the mistake bounds allow."""
    return max(Fraction(weights, 2), 1 / alpha)


def term_count(n: int, width: int) -> int:
    return sum(comb(n, size) << size for size in range(1, width + 1))


def term_features(instances: NDArray[np.bool_], width: int) -> NDArray[np.bool_]:
    """Evaluate every conjunction of 1 to `width` literals on each row, the shortest first."""
    columns = []
    for size in range(1, width + 1):
        chosen = instances[:, list(combinations(range(instances.shape[1]), size))]
        columns += [(chosen == signs).all(axis=2) for signs in product((True, False), repeat=size)]
    return np.hstack(columns)
