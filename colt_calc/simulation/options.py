"""Options that several experiments take, so that one idea has one flag and one wording."""

from colt_calc.commands import Option
from colt_calc.errors import InputError

EPS = Option(
    "eps", "error allowed", "real", "(0, 1)", "0.1", aliases=["epsilon"], complement="accuracy"
)
DELTA = Option(
    "delta", "chance of failure allowed", "real", "(0, 1)", "0.05", complement="confidence"
)
SIZE = Option("m", "sample size, in place of the bound's", "integer", aliases=["samples"])
# Every experiment takes these.
RUN_OPTIONS = (
    SIZE,
    Option("trials", "exact number of trials", "integer"),
    Option("seed", "seed of every random draw", "integer", "[0, inf)", "0"),
)
ATTRIBUTES = Option("n", "number of attributes", "integer")
DIMENSIONS = Option("n", "number of dimensions", "integer", default="2")
HYPOTHESES = Option("H", "number of hypotheses", "integer", "[2, inf)", aliases=["hypotheses"])
LITERALS = Option("k", "literals in the target", "integer", "[0, inf)")
WIDTH = Option("width", "literals in each term of the target", "integer")
UPDATE = Option(
    "update",
    "what a demotion does to a weight",
    "choice",
    default="divide",
    choices=("divide", "zero"),
)
CHANCE = Option("p", "chance that an attribute is true", "real", "(0, 1)", "0.5")
ETA = Option("eta", "noise rate", "real", "[0, 0.5)", "0.2")


def by_default(option: Option, rule: str) -> Option:
    """Describe a default that the experiment works out from its other options."""
    return option._replace(meaning=f"{option.meaning} (by default {rule})", default=None)


def check_literals(k: int, n: int) -> None:
    if k > n:
        raise InputError(
            f"A target cannot have {k} literals over {n} attributes", "Lower --k or raise --n"
        )
