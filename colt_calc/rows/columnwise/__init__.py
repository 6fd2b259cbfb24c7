"""Answer many rows of one kind at once, wherever that is certain."""

from colt_calc.rows.columnwise.plan import ColumnSolver, column_solver

__all__ = ["ColumnSolver", "column_solver"]
