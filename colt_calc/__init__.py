"""A calculator for computational learning theory.

>>> from colt_calc import bound
>>> bound("vc", d=3, eps=0.1).value
1686

The names in `__all__` are the whole public API; every submodule is private.
"""

from typing import TYPE_CHECKING

from colt_calc.errors import ColtError, InputError, NoAnswerError
from colt_calc.version import __version__ as __version__

if TYPE_CHECKING:
    from colt_calc.api.answers import Answer, Comparison, SymbolicAnswer, bound, compare, invert
    from colt_calc.api.classes import ClassDescription, describe_class
    from colt_calc.api.entries import Entry, Registry, load_registry
    from colt_calc.api.marks import Diagnosis, Mark, check
    from colt_calc.api.simulations import Simulation, simulate
    from colt_calc.api.tables import Rows, batch, sweep
    from colt_calc.api.traces import Trace, trace

__all__ = [
    "Answer",
    "ClassDescription",
    "ColtError",
    "Comparison",
    "Diagnosis",
    "Entry",
    "InputError",
    "Mark",
    "NoAnswerError",
    "Registry",
    "Rows",
    "Simulation",
    "SymbolicAnswer",
    "Trace",
    "batch",
    "bound",
    "check",
    "compare",
    "describe_class",
    "invert",
    "load_registry",
    "simulate",
    "sweep",
    "trace",
]

_PARTS = (
    "answers",
    "entries",
    "tables",
    "marks",
    "classes",
    "simulations",
    "traces",
)

if not TYPE_CHECKING:
    # The command line imports this package too, and has no time to load the API.
    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in __all__:
            for part in _PARTS:
                if hasattr(module := import_module(f"colt_calc.api.{part}"), name):
                    return getattr(module, name)
        raise AttributeError(f"module 'colt_calc' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
