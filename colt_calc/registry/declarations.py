"""Parameter declarations, each laid over the one that it inherits from."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.tree import names
from colt_calc.errors import InputError
from colt_calc.registry import domains, format1
from colt_calc.registry.document import Document, Place
from colt_calc.registry.formulas import Scope
from colt_calc.registry.model import Inheritance, Parameter
from colt_calc.registry.schema import ParameterSpec

_UNDECLARED = Parameter("", "", "real", "(0, inf)", None, [], None, False, None, [])


class Declarations(NamedTuple):
    parameters: Mapping[str, Parameter]
    places: Mapping[str, str]  # the file and line of each declaration

    def extended(
        self, document: Document, owner: Place, specs: Mapping[str, ParameterSpec]
    ) -> "Declarations":
        parameters, places = dict(self.parameters), dict(self.places)
        for name, spec in specs.items():
            base = parameters.get(name, _UNDECLARED._replace(name=name, meaning=name))
            parameters[name] = base._replace(**spec.model_dump(exclude_unset=True))
            places[name] = document.located((*owner, "parameters", name, "default"))
        for name in specs:
            _check(document, (*owner, "parameters", name), parameters[name], parameters)
        return Declarations(parameters, places)

    def inherited(self, owner: Place, specs: Mapping[str, ParameterSpec]) -> list[Inheritance]:
        """Return what these declarations would take from earlier ones without saying so."""
        found = []
        for name in filter(self.parameters.__contains__, specs):
            values = {
                key: value
                for key, value in self.parameters[name]._asdict().items()
                if key not in ("name", *specs[name].model_fields_set)
                and value != getattr(_UNDECLARED, key)
            }
            if values:
                found.append(Inheritance(".".join(map(str, owner)), name, values))
        return found


def _check(
    document: Document, place: Place, parameter: Parameter, parameters: Mapping[str, Parameter]
) -> None:
    if taken := format1.RESERVED.intersection(parameter.spellings):
        document.fail(place, f"colt uses the name {min(taken)} itself", "Choose another")
    try:
        ends = domains.ends(parameter.domain)
    except InputError as error:
        document.fail((*place, "domain"), error.cause, error.fix)
    for _, end in ends:
        Scope(document, {}).check((*place, "domain"), end)
    if parameter.type == "function" and parameter.argument is None:
        document.fail(place, "a function needs `argument:`, the name of its variable")
    scope = Scope(document, parameters)
    variable = [parameter.argument or ""]
    if parameter.default is not None and parameter.type != "list":
        scope.check((*place, "default"), parameter.default, local=variable)
    for text in parameter.requires:
        scope.check((*place, "requires"), text, relation=True, local=variable)


def in_use(
    place: Place, scope: Scope, gives: str, helpers: Collection[str]
) -> dict[str, Parameter]:
    """Return a bound's parameters: those in its formulas, and all that their defaults lead to."""

    def needs(name: str) -> set[str]:
        parameter = scope.parameters[name]
        texts = [] if parameter.type == "list" else [parameter.default, *parameter.requires]
        found = {n for text in filter(None, texts) for n in names(parse(scope.own(text)))}
        return (found - {parameter.argument}) & scope.parameters.keys()

    def check(used: set[str], refuse: Callable[[Place, str, str], None]) -> None:
        flags = [flag for name in sorted(used) for flag in scope.parameters[name].spellings]
        if twice := [flag for flag in flags if flags.count(flag) > 1]:
            refuse(place, f"two of its parameters are called {twice[0]}", "Rename one")
        if clash := used.intersection(helpers):
            refuse(
                (*place, "where"), f"{min(clash)} is used before it is defined", "Define it first"
            )

    used = {*scope.used, gives}
    used = used.union(*map(needs, used))
    check(used, scope.document.fail)
    # Format 1 looks only one default deep before it lets a file open.
    while (more := used.union(*map(needs, used))) != used:
        used = more
    check(used, scope.fault)
    for parameter in (scope.parameters[name] for name in sorted(used)):
        if parameter.type != "function":
            continue
        for text in parameter.requires:
            here = (*place, "parameters", parameter.name)
            scope.check_calls(here, parse(scope.own(text)), [parameter.argument or ""])
    return {name: item for name, item in scope.parameters.items() if name in used}
