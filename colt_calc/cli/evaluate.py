"""`colt eval`, whose flags are whatever names the expression uses."""

from typing import Any

import typer

from colt_calc.calculator.evaluation import evaluate
from colt_calc.calculator.solve import DIGITS
from colt_calc.cli import options, printing
from colt_calc.cli.help import TidyCommand
from colt_calc.errors import InputError, quoted
from colt_calc.registry.model import Registry
from colt_calc.reports.evaluation import evaluation_report

_EXPRESSION = "colt.expression"
_EXAMPLE = 'colt eval "ln(1/delta)/eps" --eps 0.1 --delta 0.05'


class _OpenCommand(TidyCommand):
    """Takes out the expression, which may start with a minus, and the flags for its names."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["EXPR [--NAME VALUE ...] [OPTIONS]"]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_switch = {
            flag: getattr(option, "is_flag", False)
            for option in self.get_params(ctx)
            for flag in option.opts
        }
        own, words, values = [], [], dict[str, str]()
        rest = iter(args)
        for word in rest:
            flag, equals, text = word.partition("=")
            if flag in is_switch:
                own += [word] if equals or is_switch[flag] else [word, *_next(rest)]
            elif word.startswith("--") and word[2:3].isalpha():
                if flag[2:] in values:
                    raise InputError(f"{flag[:60]} was given twice", "Keep one")
                values[flag[2:]] = text if equals else next(rest, "")
            elif word != "--":
                words.append(word)
        ctx.meta[_EXPRESSION] = words, values
        return super().parse_args(ctx, own)


def _next(words: Any) -> list[str]:
    return [word] if (word := next(words, None)) is not None else []


def register(app: typer.Typer, registry: Registry) -> None:
    @app.command("eval", cls=_OpenCommand, epilog=f"For example: {_EXAMPLE}")
    def evaluate_expression(
        ctx: typer.Context,
        format: options.Format = None,
        digits: options.Digits = DIGITS,
        quiet: options.Quiet = False,
    ) -> None:
        """Give the certified value of any expression.

        Each name in it is a flag. A whole number is given in full, and any other to nearest.
        """
        words, values = ctx.meta[_EXPRESSION]
        if len(words) != 1:
            cause = (
                f"{quoted(words[1])} follows the expression" if words else "There is no expression"
            )
            raise InputError(cause, "Put one in quotes, as in", command=_EXAMPLE)
        report = evaluation_report(evaluate(words[0], values, registry.parameters, digits))
        printing.emit(
            report, format or ("pretty" if printing.on_terminal() else "value"), quiet=quiet
        )
