"""`colt class`."""

from functools import partial

from colt_calc.classes import choice
from colt_calc.classes.report import classes_report
from colt_calc.cli import printing
from colt_calc.commands import ENCODING, PLOT, PRINTING, Command, Option
from colt_calc.registry.model import Registry
from colt_calc.render.document import Report


def command(registry: Registry) -> Command:
    aliases = [alias for kind in registry.classes.values() for alias in kind.aliases]
    return Command(
        partial(_run, registry),
        """Give a hypothesis class's size, VC dimension and growth.

        Name the class, or give it by --table, --growth or --rule.
        """,
        [
            Option(
                "spec",
                "such as triangles, boxes or k-cnf:n=10,k=2. Leave it out for the list",
                choices=[*registry.classes, *aliases],
                metavar="SPEC",
                is_argument=True,
            ),
            Option("m", "count the labelings of N points", aliases=["samples"], metavar="N"),
            Option("table", "a 0/1 table of hypotheses (rows) by points", "file"),
            ENCODING,
            Option("growth", "a growth function in m, such as 'C(m+1,2)+1'", metavar="EXPR"),
            Option("rule", "when a point is positive, such as 'a <= x <= b'", metavar="RULE"),
            Option("inputs", "the rule's inputs", default="those of x, y and z", metavar="NAMES"),
            Option("where", "what the rule's parameters must meet", metavar="CONDITION"),
            PLOT,
            *PRINTING,
        ],
    )


def _run(registry: Registry, format: str | None = None, quiet: bool = False, **given: str) -> None:
    choice.check_choice(**given)
    get = given.get
    if "spec" in given:
        report = choice.spec_report(registry, given["spec"], get("m"))
    elif "table" in given:
        report = choice.measured_table_report(given["table"], get("encoding"))
    elif "growth" in given:
        report = choice.checked_growth_report(given["growth"])
    elif "rule" in given:
        report = _rule_report(given["rule"], get("inputs"), get("where"), get("plot"))
    else:
        report = classes_report(registry)
    printing.emit(report, format, quiet=quiet)


def _rule_report(rule: str, inputs: str | None, where: str | None, plot: str | None) -> Report:
    from colt_calc.classes.rules import analyse_rule
    from colt_calc.classes.rules.report import rule_report
    from colt_calc.render.plot_file import check_plot_path

    path = None if plot is None else check_plot_path(plot)
    result = analyse_rule(rule, inputs, where)
    if path is not None:
        from colt_calc.classes.rules.plot import write_rule_plot

        write_rule_plot(result, path)
    return rule_report(result)
