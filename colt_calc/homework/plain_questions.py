"""Questions with no bound behind them: a class's measure, or any expression."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction

from colt_calc.arithmetic.certify import holds, sign
from colt_calc.arithmetic.numerals import as_node
from colt_calc.arithmetic.tree import ONE, Node
from colt_calc.calculator.class_spec import Description, as_number
from colt_calc.calculator.evaluation import Evaluation
from colt_calc.errors import InputError
from colt_calc.homework.keys import ANY_RELATION, EVERYDAY_NAMES
from colt_calc.homework.marking import judged
from colt_calc.homework.slips import Diagnosis, recounts
from colt_calc.homework.submission import Submission
from colt_calc.homework.verdict import Key, Standard
from colt_calc.homework.wording import Vocabulary

_CLASS_NAMES = {
    **EVERYDAY_NAMES,
    **dict.fromkeys(("H", "size"), "H"),
    **dict.fromkeys(("d", "vc", "vcdim", "dvc", "d_vc", "dimension"), "d"),
    **dict.fromkeys(("k", "break", "point", "breakpoint", "break-point"), "break_point"),
}
# An expression may stand for anything, so no name contradicts it.
_ANY_NAME = dict.fromkeys([*EVERYDAY_NAMES, "probability", "chance", "pr", "value"], "answer")


class _PlainQuestion:
    def __init__(
        self,
        expected: int | Decimal,
        exactly: Node,
        asked: str,
        names: Mapping[str, str],
        relations: frozenset[str],
    ) -> None:
        self.expected = expected
        vocabulary = Vocabulary(asked, names, whole=isinstance(expected, int))
        self.key = Key(
            as_node(expected), lambda x: sign(("sub", x, exactly)), vocabulary, None, relations
        )

    def slips(self) -> Iterator[tuple[Node, Diagnosis]]:
        """Yield each answer that a usual slip gives."""
        yield from ()

    def judge(self, raw: object, standard: Standard) -> tuple[Submission, list[Diagnosis]]:
        return judged(self.key, raw, standard, self._explained)

    def _explained(self, given: Submission) -> list[Diagnosis]:
        return [slip for value, slip in self.slips() if holds(("==", value, given.value))][:1]

    def unseen_slips(self, standard: Standard) -> list[Diagnosis]:
        """Return the slips whose answers would be marked right."""
        leeway = standard.tolerance.leeway(self.key) if standard.tolerance else Fraction(0)
        return [
            slip
            for value, slip in self.slips()
            if holds(("<=", ("abs", ("sub", value, self.key.value)), leeway))
        ]


class ExpressionQuestion(_PlainQuestion):
    def __init__(self, evaluation: Evaluation) -> None:
        if isinstance(evaluation.value, bool):
            raise InputError("the key is true or false", "Write an expression for a number")
        self.evaluation = evaluation
        super().__init__(evaluation.value, evaluation.node, "answer", _ANY_NAME, ANY_RELATION)


class ClassQuestion(_PlainQuestion):
    def __init__(self, description: Description, measure: str | None) -> None:
        self.description, self.measure = description, (measure or "").replace("-", "_")
        quantity = {
            "H": description.size,
            "d": description.dimension,
            "break_point": description.break_point,
        }.get(self.measure)
        if quantity is None:
            raise InputError("a class needs `for: H`, `d` or `break_point`", "Or add a `bound`")
        count = as_number(quantity)
        if count is None or not quantity.exact:
            is_infinite = quantity.exact and quantity.formula is None
            reason = "infinite" if is_infinite else "not known in full"
            raise InputError(
                f"the {self.measure} of {description.spec} is {reason}, so no number is the key",
                "Ask for something else, or give the `key` yourself",
            )
        super().__init__(count, Fraction(count), self.measure, _CLASS_NAMES, frozenset())

    def slips(self) -> Iterator[tuple[Node, Diagnosis]]:
        count = self.key.value
        if self.measure == "H":
            for other in recounts(count).values():
                yield other, _miscount("It mistakes 2^n and 3^n in counting the hypotheses.")
        too_large, too_small = "It is one too large.", "It is one too small."
        if self.measure == "d":
            too_large = "It is one too large, which is the break point."
        if self.measure == "break_point":
            too_small = "It is one too small, which is the VC dimension."
        yield ("add", count, ONE), _miscount(too_large)
        yield ("sub", count, ONE), _miscount(too_small)


def _miscount(message: str) -> Diagnosis:
    return Diagnosis("class-size", message)
