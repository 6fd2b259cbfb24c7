"""Checks on the formulas in a registry file."""

from collections.abc import Collection, Mapping
from typing import Any

from colt_calc.arithmetic.functions import FUNCTIONS
from colt_calc.arithmetic.grammar import (
    MAX_HEIGHT,
    height,
    is_well_typed,
    parse,
    unknown_function,
    with_own_functions,
)
from colt_calc.arithmetic.tree import ONE, Node, find, names, number_names, rewrite
from colt_calc.errors import Fault, InputError, did_you_mean
from colt_calc.registry import format1
from colt_calc.registry.document import Document, Place
from colt_calc.registry.model import Parameter

_MOST_NODES = 5000
_USES_OF_AN_ARGUMENT = 4  # allowed for in a function that the user will give


class Scope:
    """The names that a bound's or a class's formulas may use, and those they did use."""

    def __init__(
        self,
        document: Document,
        parameters: Mapping[str, Parameter],
        *,
        lists: Collection[str] = (),
    ) -> None:
        self.lists = lists  # the parameters that take several values, as only a class's can
        self.document = document
        self.parameters = parameters
        self.used: dict[str, None] = {}
        self._defined: dict[str, tuple[int, int]] = {}  # each helper's size and height in full
        self.faults: list[Fault] = []

    def fault(self, place: Place, cause: str, fix: str = "") -> None:
        """Note a mistake that format 1 lets a file open with. It stops only this bound or class."""
        self.faults.append((f"{self.document.located(place)}: {cause}", fix))

    def own(self, text: str) -> str:
        """Return the text, to be read with the file's own names before colt's newer functions."""
        functions = [name for name, item in self.parameters.items() if item.type == "function"]
        own = {*functions, *self._defined} - format1.RESERVED - format1.FUNCTIONS_NOT_RESERVED
        return with_own_functions(text, sorted(own))

    def define(self, place: Place, name: str, text: str) -> None:
        node = self.check(place, text)
        self._defined[name] = (self._size(node), self._height(node))

    def check(
        self, place: Place, text: str, *, relation: bool = False, local: Collection[str] = ()
    ) -> Node:
        try:
            node = parse(self.own(text))
        except InputError as error:
            self.document.fail(place, error.cause, error.fix)
        if not is_well_typed(node, relation=relation):
            wanted = "a comparison, such as m >= d" if relation else "a formula, with no comparison"
            self.document.fail(place, f"this must be {wanted}")
        called = [call[1] for call in find(node, "call")]
        for name in names(node):
            if name in local or name in self._defined:
                continue
            is_function = name in self.parameters and self.parameters[name].type == "function"
            if name in called and not is_function:
                self.document.fail(place, *unknown_function(name))
            if is_function and name not in called:
                self.document.fail(place, f"{name} is a function", f"Write {name}(m)")
            if name not in self.parameters:
                known = [*self.parameters, *self._defined]
                fix = did_you_mean(name, known, "Declare it under `parameters:`")
                self.document.fail(place, f"{name} is not a parameter", fix)
            self.used[name] = None
        self.check_calls(place, node, [*local, *self._defined])
        self._check_products(place, node)
        if self._size(node) > _MOST_NODES or self._height(node) > MAX_HEIGHT:
            self.document.fail(place, "written out in full, this is too large", "Simplify it")
        return node

    def check_calls(self, place: Place, node: Node, numbers: Collection[str] = ()) -> None:
        """Note each number that is called, and each function that stands in a number's place."""
        functions = {n for n, item in self.parameters.items() if item.type == "function"}
        functions.difference_update(numbers)
        for _, name, _ in find(node, "call"):
            if name not in functions:
                self.fault(place, f"{name} is a number, not a function", "Write products with *")
        for name in number_names(node):
            if name in functions:
                self.fault(place, f"{name} is a function", f"Write {name}(m)")

    def _check_products(self, place: Place, node: Node) -> None:
        def multiplied(part: tuple[Any, ...]) -> Node:
            if part[0] != "product":
                return part
            if sum(name in self.lists for name in names(part)) != 1:
                self.fault(place, "product(...) needs one `list` parameter of a class inside it")
            return ONE

        for name in names(rewrite(node, multiplied)):
            if name in self.lists:
                self.fault(place, f"{name} is a list", "Use it inside product(...)")

    def _size(self, node: Node) -> int:
        if not isinstance(node, tuple):
            return self._defined.get(str(node), (1, 0))[0] if isinstance(node, str) else 1
        repeats = FUNCTIONS[node[0]].repeats if node[0] in FUNCTIONS else 1
        if node[0] == "call":
            repeats = _USES_OF_AN_ARGUMENT
        return 1 + repeats * sum(self._size(child) for child in node[1:])

    def _height(self, node: Node) -> int:
        below = [self._defined[name][1] for name in names(node) if name in self._defined]
        return height(node) + max(below, default=0)
