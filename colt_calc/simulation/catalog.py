"""Finds the experiments, so that adding one means adding a file and nothing else."""

from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from colt_calc.errors import InputError, did_you_mean, quoted
from colt_calc.simulation import experiments

if TYPE_CHECKING:
    from colt_calc.simulation.experiment import Experiment


def learner_names() -> list[str]:
    """Name the experiments without importing them, which would load NumPy."""
    modules = [module.name for module in iter_modules(experiments.__path__)]
    return sorted(name.replace("_", "-") for name in modules if not name.startswith("_"))


def standard_name(learner: str) -> str:
    return learner.strip().lower().replace("_", "-")


def find_experiment(learner: str) -> type["Experiment"]:
    name = standard_name(learner)
    if name not in learner_names():
        fix = did_you_mean(name, learner_names(), "`colt simulate --help` lists them all")
        raise InputError(f"There is no learner {quoted(learner)}", fix)
    module = import_module(f"{experiments.__name__}.{name.replace('-', '_')}")
    experiment: type[Experiment] = module.EXPERIMENT
    return experiment
