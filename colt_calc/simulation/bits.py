"""Random bits, packed 64 to a word."""

from fractions import Fraction
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from colt_calc.simulation.experiment import Cost

Words: TypeAlias = NDArray[np.uint64]

WORD = 64
_HALF = Fraction(1, 2)
# Each digit compared settles half of the open bits, so a block is done after about this many.
_USUAL_DIGITS = 22
FAIR = Fraction(1, 2)


def random_words(rng: np.random.Generator, shape: tuple[int, ...], p: Fraction) -> Words:
    """Return words whose bits are independent, and each 1 with probability exactly p."""
    draw = rng.bit_generator.random_raw
    if p == _HALF:
        return draw(shape)
    # Each bit asks whether a uniform number is below p, and draws only the binary digits needed.
    below = np.zeros(shape, np.uint64)
    tied = ~below
    remainder = p.numerator
    while remainder and tied.any():
        digit, remainder = divmod(2 * remainder, p.denominator)
        differs = draw(shape)
        differs &= tied
        if digit:
            below |= differs
        tied ^= differs
    return below


def draws_per_word(p: Fraction) -> int:
    """Estimate how many words `random_words` draws for each that it returns."""
    ends = p.denominator.bit_count() == 1
    return min(p.denominator.bit_length() - 1, _USUAL_DIGITS) if ends else _USUAL_DIGITS


def unpack(words: Words, count: int) -> NDArray[np.uint8]:
    """Spread the last axis into its first `count` bits, lowest first."""
    octets = np.ascontiguousarray(words, dtype="<u8").view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=count, bitorder="little")


def word_count(m: int) -> int:
    return -(-m // WORD)


def present(m: int) -> Words:
    """Return the words that have a 1 for each of m examples."""
    words = np.full(word_count(m), 2**WORD - 1, np.uint64)
    words[-1] >>= np.uint64(-m % WORD)
    return words


def coins(rng: np.random.Generator, shape: tuple[int, ...], m: int, chance: Fraction) -> Words:
    """Toss m coins along a new last axis. Bits past the last coin are 0."""
    words = random_words(rng, (*shape, word_count(m)), chance)
    words[..., -1] &= present(m)[-1]
    return words


def copies(rng: np.random.Generator, labels: Words, count: int, m: int, error: Fraction) -> Words:
    """Return attributes, by [sample, attribute, word], that each miss the label independently."""
    return coins(rng, (len(labels), count), m, error) ^ labels[:, np.newaxis]


def copies_cost(count: int, m: int, error: Fraction) -> Cost:
    """Price a trial that draws `count` such attributes and scores each against the label."""
    words = count * word_count(m)
    seconds = words * (8 + 6 * draws_per_word(error)) * 1e-9 + count * 4e-8 + 1e-7
    return Cost(seconds, memory=48 * words + 48 * count)
