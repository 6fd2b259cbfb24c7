"""The values that a question leaves to its entry, some of them formulas in the others."""

from collections.abc import Iterator, Mapping
from typing import Any

from colt_calc.arithmetic.grammar import MAX_HEIGHT, height, parse
from colt_calc.arithmetic.tree import Node, find, names, number_names, rewrite, substitute, subtrees
from colt_calc.calculator.values import Input, read_value
from colt_calc.errors import Fault, InputError, listed
from colt_calc.registry.model import Entry

_MOST_NODES = 5000


def with_defaults(entry: Entry, inputs: Mapping[str, Input], target: str) -> dict[str, Input]:
    """Add the defaults, and refuse any that cannot be worked out from the rest."""
    filled = {}
    for name, parameter in entry.parameters.items():
        if name in inputs:
            filled[name] = inputs[name]
        elif name != target and parameter.default is not None:
            filled[name] = _default(entry, name)
    formulas = [name for name, read in filled.items() if names(read.value)]
    if not formulas:
        return filled
    sizes: dict[str, int] = {}
    for name in _in_order(entry, filled, formulas):
        read = filled[name]
        filled[name] = read._replace(value=calls_written_out(entry, read.value, filled))
        _check_size(entry, name, filled[name].value, sizes)
    if entry.formula is not None and target == entry.gives:
        _check_independent(entry, filled, target, entry.formula)
    for free in entry.best.keys() - filled.keys():
        _check_independent(entry, filled, free, entry.best[free])
    return filled


def _check_independent(entry: Entry, filled: Mapping[str, Input], result: str, text: str) -> None:
    """Refuse a value that the formula for a result needs, and that itself needs the result."""
    for name in _in_order(entry, filled, names(entry.expand(parse(text)))):
        if result in needs_of(entry, name, filled[name].value):
            problem = f"uses {result}, which is worked out from {name}"
            if filled[name].origin == "default":
                raise _fault(entry, name, problem, f"Correct it, or give --{name}")
            raise InputError(f"{name} {problem}", f"Write it without {result}")


def default_faults(entry: Entry) -> Iterator[Fault]:
    """Yield what is wrong with each default that could not be used whatever else were given."""
    for name, parameter in entry.parameters.items():
        if parameter.default is not None and name != entry.gives:
            try:
                _in_order(entry, {name: _default(entry, name)}, [name])
            except InputError as error:
                yield error.cause, error.fix


def calls_written_out(entry: Entry, node: Node, inputs: Mapping[str, Input]) -> Node:
    """Replace each call of a function that has a value by that value."""

    def called(part: tuple[Any, ...]) -> Node:
        if part[0] != "call" or part[1] not in inputs:
            return part
        argument = entry.parameters[part[1]].argument or ""
        return substitute(inputs[part[1]].value, {argument: part[2]})

    return rewrite(node, called)


def _fault(entry: Entry, name: str, cause: str, fix: str = "") -> InputError:
    return InputError(f"{entry.places.get(name, entry.id)}: the default of {name} {cause}", fix)


def _default(entry: Entry, name: str) -> Input:
    parameter = entry.parameters[name]
    text = parameter.default or ""
    try:
        node = parse(text)
        if parameter.type == "list" or not names(node):
            return read_value(parameter, text)._replace(origin="default")
    except InputError as error:
        raise _fault(entry, name, f"cannot be used. {error.cause}", error.fix) from None
    called = {call[1] for call in find(node, "call")}
    for other in names(node):
        is_variable = parameter.type == "function" and other == parameter.argument
        if not is_variable and other not in entry.parameters:
            raise _fault(entry, name, f"uses {other}, which is no parameter of {entry.id}")
        if not is_variable and entry.parameters[other].type == "function":
            if other in number_names(node):
                raise _fault(entry, name, f"uses the function {other} as a number", "Call it")
        elif other in called:
            raise _fault(entry, name, f"calls {other}, which is a number", "Write products with *")
    return Input(node, node, text, "default")


def needs_of(entry: Entry, name: str, value: Node) -> list[str]:
    """Return the other parameters that a parameter's value uses."""
    parameter = entry.parameters[name]
    variable = parameter.argument if parameter.type == "function" else None
    return [other for other in names(value) if other != variable]


def _in_order(entry: Entry, filled: Mapping[str, Input], wanted: list[str]) -> list[str]:
    """Return these names and the formulas that they lead to, each after those that it uses."""
    done: dict[str, None] = {}

    def visit(name: str, path: list[str]) -> None:
        if name in path:
            through = path[path.index(name) + 1 :]
            route = f", through {listed(through)}" if through else ""
            raise _fault(entry, name, f"refers to itself{route}", f"Correct it, or give --{name}")
        if len(path) > MAX_HEIGHT:
            raise _fault(entry, name, "ends too long a chain of defaults", "Shorten it")
        if name in filled and name not in done:
            for other in needs_of(entry, name, filled[name].value):
                visit(other, [*path, name])
            done[name] = None

    for name in wanted:
        visit(name, [])
    return list(done)


def _check_size(entry: Entry, name: str, value: Node, sizes: dict[str, int]) -> None:
    """Defaults that each use the last one twice would double and double when written out."""
    parts = zip(subtrees(value), range(_MOST_NODES + 1), strict=False)
    sizes[name] = sum(sizes.get(part, 1) if isinstance(part, str) else 1 for part, _ in parts)
    if sizes[name] > _MOST_NODES or height(value) > MAX_HEIGHT:
        raise _fault(entry, name, "is too large when written out in full", "Simplify it")
