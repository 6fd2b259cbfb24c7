"""`colt trace`."""

from typing import Annotated, Any

import typer

from colt_calc.cli import options, printing
from colt_calc.cli.dynamic import completing
from colt_calc.errors import listed
from colt_calc.registry.model import Registry

# Named here so that help need not import NumPy.
LEARNERS = (
    "find-s", "candidate-elimination", "perceptron", "winnow", "halving", "weighted-majority",
    "adaboost",
)  # fmt: skip
Text = str | None


def _own(flag: str, metavar: str | None, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, rich_help_panel="For one learner")


def register(app: typer.Typer, registry: Registry) -> None:
    @app.command("trace")
    def trace(
        learner: Annotated[
            str,
            typer.Argument(
                metavar="LEARNER",
                help=f"{listed(LEARNERS, 'or')}.",
                autocompletion=completing(dict.fromkeys(LEARNERS)),
            ),
        ],
        file: options.File = None,
        label: Annotated[
            Text, typer.Option(metavar="NAME", help="The label's column. Default: the last.")
        ] = None,
        positive: Annotated[
            Text, typer.Option(metavar="VALUE", help="The positive label, against all others.")
        ] = None,
        attributes: Annotated[
            Text, typer.Option(metavar="A,B", help="Learn from these columns only.")
        ] = None,
        header: Annotated[
            bool | None,
            typer.Option(
                "--header/--no-header",
                help="Whether the first row names the columns, where colt cannot tell.",
                show_default=False,
            ),
        ] = None,
        values: Annotated[
            list[str] | None,
            _own("--values", "NAME=A/B", "candidate-elimination: more values. It can be repeated."),
        ] = None,
        classify: Annotated[
            Text, _own("--classify", "FILE", "candidate-elimination: new rows to vote on.")
        ] = None,
        passes: Annotated[
            Text, _own("--passes", "N", "perceptron: most passes over the table. Default: 1.")
        ] = None,
        bias: Annotated[bool, _own("--bias", None, "perceptron: add an input of 1.")] = False,
        alpha: Annotated[Text, _own("--alpha", "X", "winnow: the factor. Default: 2.")] = None,
        theta: Annotated[
            Text, _own("--theta", "X", "winnow: the threshold. Default: n/2, or 1/alpha if more.")
        ] = None,
        update: Annotated[
            Text, _own("--update", "HOW", "winnow: demote by divide (the default) or zero.")
        ] = None,
        k: Annotated[
            Text, _own("--k", "N", "winnow: the bound's k. Default: the least found to fit.")
        ] = None,
        n: Annotated[Text, _own("--n", "N", "winnow: the number of attributes to expect.")] = None,
        beta: Annotated[
            Text, _own("--beta", "X", "weighted-majority: the factor. Default: 1/2.")
        ] = None,
        demote: Annotated[
            Text, _own("--demote", "WHEN", "weighted-majority: on-mistake (the default) or always.")
        ] = None,
        rounds: Annotated[Text, _own("--rounds", "N", "adaboost: the rounds. Default: 3.")] = None,
        experts: Annotated[
            bool, _own("--experts", None, "adaboost: the columns are the weak hypotheses.")
        ] = False,
        encoding: options.Encoding = None,
        format: options.Format = None,
        quiet: options.Quiet = False,
    ) -> None:
        """Run a learner on your own examples, step by step."""
        from colt_calc.reports.trace import trace_report
        from colt_calc.tables.examples import Reading
        from colt_calc.tracing import run

        own = {
            "classify": classify, "passes": passes, "bias": bias, "alpha": alpha, "theta": theta,
            "update": update, "k": k, "n": n, "beta": beta, "demote": demote, "rounds": rounds,
            "experts": experts, "values": values or None,
        }  # fmt: skip
        reading = Reading(label, positive, attributes, header, encoding)
        traced = run.trace(registry, learner, "-" if file is None else file, own, reading)
        printing.emit(trace_report(traced), format, quiet=quiet)
