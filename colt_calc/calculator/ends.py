"""A bound on a gap, with the errors on the sample: the ends of the interval for true error."""

from decimal import Decimal
from fractions import Fraction

from colt_calc.arithmetic.certify import holds, significant
from colt_calc.arithmetic.numerals import UNROUNDED
from colt_calc.arithmetic.tree import ONE, ZERO, Node, names
from colt_calc.calculator.values import Input, fits, simplest
from colt_calc.errors import InputError
from colt_calc.registry.model import Entry


def with_errors(entry: Entry, inputs: dict[str, Input]) -> list[str]:
    """Check k against m, and let it set `risk` if the entry has one. Return any notes."""
    if not entry.gap or "k" not in inputs:
        return []
    if "m" not in inputs:
        del inputs["k"]
        return [f"k is not used: {entry.id} turns errors into ends only at a given m."]
    k, m = inputs["k"], inputs["m"]
    share = ("div", k.value, m.value)
    if not names(share) and holds((">", k.value, m.value)):
        raise InputError("There are more errors than examples", "Lower --k, or raise --m")
    if "risk" in entry.parameters:
        if "risk" in inputs:
            raise InputError("--k and --risk both give the error", "Give only one")
        if not names(share) and not fits(entry.parameters["risk"], share):
            raise InputError(
                f"{entry.id} says nothing of {k.text} errors in {m.text}", "Use holdout-interval"
            )
        inputs["risk"] = Input(
            share if names(share) else simplest(share), share, f"{k.text}/{m.text}"
        )
    return []


def ends(entry: Entry, known: dict[str, Node], digits: int) -> dict[str, Decimal]:
    """Return each end rounded outwards, and kept from 0 to 1."""
    if not entry.gap or not known.keys() & {"k", "risk"}:
        return {}
    error, gap = known.get("risk", ("div", known.get("k", Fraction(0)), known["m"])), known["eps"]
    found = {
        "low": significant(("max", ZERO, ("sub", error, gap)), digits, "floor")[0],
        "high": significant(("min", ONE, ("add", error, gap)), digits, "ceil")[1],
    }
    return {name: found[name].normalize(UNROUNDED) for name in entry.ends}
