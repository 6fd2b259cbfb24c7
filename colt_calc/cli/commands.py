"""Every command: the function that declares it, and its place in the help."""

from importlib import import_module

from colt_calc.commands import Command, Group
from colt_calc.registry.model import Registry

# Each summary fits a line at 60 columns, so that all the commands share one screen.
_BY_USER = {
    "For everyone": {
        "bound": ("calculator:bound", "Evaluate one: colt bound vc --d 3 --eps 0.1"),
        "invert": ("calculator:invert", "Solve a bound for another parameter."),
        "compare": ("comparison:command", "Rank every bound for one problem."),
        "list": ("catalog:list_bounds", "List the bounds, or search them."),
        "show": ("catalog:show", "Explain a bound, and give its source."),
    },
    "For students": {
        "class": ("classes:command", "Find a class's size and VC dimension."),
        "trace": ("tracing:command", "Run a learner on your table, step by step."),
        "eval": ("calculator:evaluate", "Give the certified value of any expression."),
        "check": ("homework:check", "Mark one answer, and name the slip."),
    },
    "For teaching": {
        "assignment": ("homework.assignment:command", "Give an assignment's key, or its sheets."),
        "grade": ("homework:grade", "Mark a table of answers, or an export."),
        "registry": ("catalog:registry_files", "Work with registry files."),
    },
    "For research and scripts": {
        "simulate": ("simulation:command", "Run a learner and test its bound."),
        "sweep": ("rows:sweep", "Tabulate bounds over a range."),
        "batch": ("rows:batch", "Answer each row of a table."),
    },
}
COMMANDS = {name: (*row, users) for users, rows in _BY_USER.items() for name, row in rows.items()}


def declared(name: str, registry: Registry) -> Command | Group:
    """Call the function in the feature's command.py, and load no other feature."""
    feature, function = COMMANDS[name][0].split(":")
    module = import_module(f"colt_calc.{feature}.command")
    found: Command | Group = getattr(module, function)(registry)
    return found
