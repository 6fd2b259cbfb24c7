"""The report for `colt eval`."""

from fractions import Fraction

from colt_calc.arithmetic.tree import Node
from colt_calc.calculator.evaluation import Evaluation
from colt_calc.render.document import Block, Formula, Line, Math, Paragraph, Report
from colt_calc.render.machine import cell_text
from colt_calc.render.typeset import source_text
from colt_calc.reports import phrases
from colt_calc.reports.answer_data import input_values

_LONGEST_DENOMINATOR = 10**15


def _short_fraction(found: Evaluation) -> Fraction | None:
    node = found.node
    if isinstance(node, Fraction) and 1 < node.denominator < _LONGEST_DENOMINATOR:
        return node if abs(node.numerator) < _LONGEST_DENOMINATOR else None
    return None


def evaluation_report(found: Evaluation) -> Report:
    text, fraction = cell_text(found.value), _short_fraction(found)
    blocks: list[Block] = [Paragraph(text, "strong")]
    if isinstance(found.value, bool):
        blocks.append(Formula(found.written))
    else:
        result: Node = phrases.numeral(found.value)
        relation = "==" if found.exact else "~"
        if fraction is not None and not found.exact:
            ratio = ("div", *map(Fraction, fraction.as_integer_ratio()))
            relation, result = "==", ("~", ratio, result)
        blocks.append(Paragraph("exactly" if found.exact else "rounded to nearest", "faint"))
        blocks.append(Formula((relation, found.written, result)))
    if found.inputs:
        line: Line = ["with "]
        for name, read in found.inputs.items():
            line = [*line, Math(("==", name, read.written)), ", "]
        blocks.append(Paragraph(line[:-1]))
    warnings = [
        f"{doubt}. colt cannot prove more, so this is not certified." for doubt in found.doubts
    ]
    record = {"expression": source_text(found.written), "value": found.value, "exact": found.exact}
    data = record | {
        "fraction": fraction and str(fraction),
        "inputs": input_values(found.inputs),
        "certified": not found.doubts,
        "warnings": warnings,
    }
    return Report("The value of an expression", blocks, data, text, [record], warnings)
