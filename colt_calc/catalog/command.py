"""`colt list`, `colt show` and `colt registry check`."""

from collections.abc import Sequence
from functools import partial

from colt_calc.catalog.audit import audit
from colt_calc.catalog.report import audit_report, list_report, search_report, show_report
from colt_calc.cli import printing
from colt_calc.commands import PRINTING, Command, Group, Option
from colt_calc.errors import InputError, quoted
from colt_calc.registry.loading import load
from colt_calc.registry.model import Registry

_CHECK = "Validate a registry, run its examples and probe its declared trends."


def list_bounds(registry: Registry) -> Command:
    words = Option(
        "words", "a name, an author, a book or a subject", "texts", metavar="WORD", is_argument=True
    )
    every = Option("all", "give each bound a line, with its title", "switch", keyword="everything")
    help = "List the bounds, or search them."
    return Command(partial(_list, registry), help, [words, every, *PRINTING])


def _list(
    registry: Registry,
    words: Sequence[str] = (),
    everything: bool = False,
    format: str | None = None,
    quiet: bool = False,
) -> None:
    if words:
        report = search_report(registry, words)
    elif everything or format in ("markdown", "latex"):
        report = list_report(registry)
    else:
        report = list_report(registry, "glance" if printing.on_terminal() else "ids")
    printing.emit(report, format, quiet=quiet)


def show(registry: Registry) -> Command:
    def run(id: str, format: str | None = None, quiet: bool = False) -> None:
        printing.emit(show_report(registry, registry.entry(id)), format, quiet=quiet)

    ids = [*registry.entries, *registry.aliases]
    id = Option("id", "the bound", choices=ids, metavar="ID", required=True, is_argument=True)
    help = "Explain a bound: formula, guarantee, conditions and source."
    return Command(run, help, [id, *PRINTING])


def registry_files(registry: Registry) -> Group:
    def command(name: str) -> Command:
        if name != "check":
            raise InputError(f"There is no command {quoted(name)}", "Write `colt registry check`")
        file = Option("file", "by default, the registry in use", "file", is_argument=True)
        return Command(partial(_check, registry), _CHECK, [file, *PRINTING])

    return Group("Work with registry files.", "COMMAND", lambda: {"check": _CHECK}, command)


def _check(
    registry: Registry, file: str | None = None, format: str | None = None, quiet: bool = False
) -> int:
    checked = load([*registry.files[1:], file]) if file else registry
    result = audit(checked, courses_only=bool(file) and checked is not load())
    printing.emit(audit_report(result, file or ", ".join(registry.files)), format, quiet=quiet)
    return int(bool(result.findings))
