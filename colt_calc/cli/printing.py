"""Standard output and standard error. Every command's text leaves through here."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from colt_calc.cli import streams
from colt_calc.cli.streams import OutputClosed as OutputClosed
from colt_calc.errors import InputError

if TYPE_CHECKING:
    from colt_calc.render.document import Report


def on_terminal() -> bool:
    return sys.stdout.isatty()


def is_ascii() -> bool:
    return not streams.is_unicode(sys.stdout)


def write(text: str, encoding: str = "utf-8") -> None:
    """Print text. Data is UTF-8 whatever the locale, since a file or a program will read it."""
    sys.stdout.buffer.write(text.encode(encoding, errors="backslashreplace"))


def tell(label: str, message: str) -> None:
    """Print a line such as 'warning: ...' on standard error."""
    line = "".join(c if c.isprintable() or c == "\n" else " " for c in message)
    if sys.stderr.isatty():
        import shutil
        import textwrap

        width = min(shutil.get_terminal_size().columns, 100)
        line, *commands = line.split("\n")  # a command is left whole, so that it can be copied
        line = textwrap.fill(
            f"{label}: {line}",
            width,
            subsequent_indent="  ",
            break_long_words=False,
            break_on_hyphens=False,
        ).removeprefix(f"{label}:")
        line = "\n".join([line, *commands])
        color = {"error": "1;31", "warning": "33"}.get(label, "2")
        sys.stderr.write(f"\x1b[{color}m{label}:\x1b[0m" if colors() else f"{label}:")
        sys.stderr.write(f"{line}\n")
    else:
        sys.stderr.write(f"{label}: {line}\n")


def colors() -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and streams.obey_escapes()


def remark(warnings: Iterable[str], notes: Iterable[str] = (), *, quiet: bool) -> None:
    for label, messages in (("warning", warnings), ("note", notes)):
        for message in () if quiet else messages:
            tell(label, message)


def emit_line(text: str, warnings: Iterable[str], notes: Iterable[str], *, quiet: bool) -> None:
    """Print an answer without the time that setting its whole report would take."""
    remark(warnings, notes, quiet=quiet)
    with suppress(OutputClosed):
        write(text + "\n")


def pretty_text(report: "Report", *, framed: bool) -> str:
    import shutil

    from colt_calc.render.pretty import pretty

    width, lines = shutil.get_terminal_size((100, 24))
    height = lines if on_terminal() else float("inf")
    color = framed and on_terminal() and colors()
    text = pretty(
        report,
        width=width,
        height=height,
        color=color,
        ascii=is_ascii(),
        framed=framed,
        encoding=sys.stdout.encoding,
    )
    return text.rstrip("\n") + "\n"


def formatted(report: "Report", format: str) -> str:
    """Return a report in one of the formats that a file or a program reads."""
    from colt_calc.render import machine

    if format == "json":
        text = machine.json_text(report.data)
    elif format == "value" and report.value is not None:
        text = report.value
    elif format == "csv" and report.records is not None:
        text = machine.csv_text(report.records)
    elif format in ("markdown", "latex"):
        from colt_calc.render import markup

        text = markup.markdown(report) if format == "markdown" else markup.latex(report)
    else:
        raise InputError(f"--format {format} has no meaning for this result", "Use json or pretty")
    return text.rstrip("\n") + "\n"


def emit(report: "Report", format: str | None = None, *, quiet: bool = False) -> None:
    """Print a report. By default it is framed on a terminal, and plain text in a pipe.

    If the reader has gone the command carries on, since its exit code may be a verdict.
    """
    if format in (None, "pretty"):
        framed = format == "pretty" or on_terminal()
        if not framed:
            remark(report.warnings, report.notes, quiet=quiet)
        shown = report._replace(warnings=(), notes=()) if quiet else report
        text, encoding = pretty_text(shown, framed=framed), sys.stdout.encoding
    else:
        text, encoding = formatted(report, str(format)), "utf-8"
        if format == "latex":
            from colt_calc.render.escaping import latex_warnings

            remark(latex_warnings(text), quiet=quiet)
        remark(report.warnings, report.notes, quiet=quiet)
    with suppress(OutputClosed):
        write(text, encoding)
