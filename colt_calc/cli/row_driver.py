"""The one loop of every row command: blocks go to a sink, and remarks to standard error."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from colt_calc.cli import printing
from colt_calc.cli.row_sink import RowSink, row_sink
from colt_calc.cli.streams import OutputClosed
from colt_calc.rows.report import RowBlock, RowReport

if TYPE_CHECKING:
    from colt_calc.render.document import Report

_MOST_REMARKS = 50


class RowDriver:
    def __init__(self, report: RowReport, *, quiet: bool) -> None:
        self.report, self.quiet = report, quiet
        self.exit_code = 0
        self.on_screen = False
        self.is_cut_off = False  # the reader went away
        self._errors = 0
        self._said: set[str] = set()

    def write(
        self,
        format: str | None,
        output: str | None,
        source: str | None = None,
        encoding: str | None = None,
    ) -> int:
        """Stream the rows, and return the exit code."""
        try:
            with row_sink(self.report.layout, format, output, source, encoding) as sink:
                self.on_screen = sink.on_screen
                self.run(sink)
            self._remark(sink.warnings)
        except OutputClosed:
            if not self.report.is_verdict:
                raise
            self.is_cut_off = True
            while not self.exit_code and (block := next(self.report.blocks, None)):
                self.exit_code = block.exit_code
        return self.exit_code

    def run(self, sink: RowSink | None = None) -> int:
        """Go through the rows. Without a sink, only tell standard error what it should know."""
        for block in self.report.blocks:
            self.exit_code = max(self.exit_code, block.exit_code)
            if not (self.on_screen and sys.stderr.isatty()):  # there each is under its row
                self._tell_errors(block)
            self._remark(block.warnings, block.notes)
            if sink is not None:
                self._add(block, sink)
        most = self.report.most_errors
        if most is not None and self._errors > most:
            printing.tell("error", f"{self._errors - most} more values have no answer.")
        return self.exit_code

    def summarise(self, summary: "Report", output: str | None) -> None:
        """Follow the rows with a summary, which stays out of any data on standard output."""
        if self.on_screen or output not in (None, "-"):
            printing.emit(summary)
        elif not (self.quiet or self.is_cut_off):
            sys.stderr.write(printing.pretty_text(summary, framed=False))

    def _add(self, block: RowBlock, sink: RowSink) -> None:
        if sink.wants_objects:
            if objects := block.objects():
                sink.add_objects(objects)
        elif columns := block.columns():
            if sink.format != "value":
                self._remark(block.left_out)
                columns = [*columns, *block.reports()]
            sink.add_columns(columns)

    def _tell_errors(self, block: RowBlock) -> None:
        most = self.report.most_errors
        for message in block.errors[: None if most is None else max(most - self._errors, 0)]:
            printing.tell("error", message)
        self._errors += len(block.errors)

    def _remark(self, warnings: Iterable[str], notes: Iterable[str] = ()) -> None:
        """Say each distinct warning and note once."""
        if self.quiet:
            return
        for label, messages in (("warning", warnings), ("note", notes)):
            for message in messages:
                if message in self._said or len(self._said) > _MOST_REMARKS:
                    continue
                self._said.add(message)
                if len(self._said) <= _MOST_REMARKS:
                    printing.tell(label, message)
                else:
                    printing.tell("note", "More warnings follow; --format json has each row's.")
