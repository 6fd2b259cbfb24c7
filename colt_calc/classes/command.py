"""`colt class`."""

from functools import partial

from colt_calc.classes.choice import chosen_report
from colt_calc.classes.report import classes_report
from colt_calc.cli import printing
from colt_calc.commands import ENCODING, INPUTS, PLOT, PRINTING, WHERE, Command, Option
from colt_calc.errors import NoAnswerError
from colt_calc.registry.model import Registry


def command(registry: Registry) -> Command:
    aliases = [alias for kind in registry.classes.values() for alias in kind.aliases]
    return Command(
        partial(_run, registry),
        """Give a hypothesis class's size, VC dimension and growth.

        Name the class, type its rule, or give it by --table or --growth.
        """,
        [
            Option(
                "spec",
                "such as triangles, k-cnf:n=10,k=2 or 'a <= x <= b'. Leave it out for the list",
                choices=[*registry.classes, *aliases],
                metavar="SPEC",
                is_argument=True,
            ),
            Option("m", "count the labelings of N points", aliases=["samples"], metavar="N"),
            Option("table", "a 0/1 table of hypotheses (rows) by points", "file"),
            ENCODING,
            Option("growth", "a growth function in m, such as 'C(m+1,2)+1'", metavar="EXPR"),
            Option("rule", "when a point is positive, such as 'a <= x <= b'", metavar="RULE"),
            INPUTS,
            WHERE,
            PLOT,
            *PRINTING,
        ],
    )


def _run(registry: Registry, format: str | None = None, quiet: bool = False, **given: str) -> None:
    report = chosen_report(registry, **given) or classes_report(registry)
    if format == "value" and report.value is None and given:
        raise NoAnswerError(
            "--format value gives d, which is not known exactly here",
            "Leave it out, or use --format json, to see what is known",
        )
    printing.emit(report, format, quiet=quiet)
