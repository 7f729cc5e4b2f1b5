"""Decide every row of a file of new scores."""

from pathlib import Path

import numpy as np

from rejectlab.core.rule import REJECT, Rule
from rejectlab.extras import needs
from rejectlab.files.output import atomic, require_free
from rejectlab.files.rules import FileRule
from rejectlab.files.scores import Column, FilePath, naming
from rejectlab.files.text import key

_WORDS = {1: "positive", 0: "negative", REJECT: "reject"}


def apply_rule(
    rule: Rule | FileRule,
    path: FilePath,
    output: FilePath,
    *,
    score: Column | None = None,
    column: str = "decision",
    skip_missing: bool = False,
    overwrite: bool = False,
    sheet: str | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> dict[str, int]:
    """Copy a file's rows to `output` with one more column: positive, negative or reject.

    The keywords are the options of ``rejectlab apply``. Returns the number of rows with
    each decision. With `skip_missing`, rows without a score stay, "undecided", with an empty cell.
    """
    with needs("files"):
        import polars as pl

        from rejectlab.files.cases import Selection
        from rejectlab.files.choose import choose_score
        from rejectlab.files.table import read_table
        from rejectlab.files.writers import write_table

    rule = FileRule.of(rule) if isinstance(rule, Rule) else rule
    path, output = Path(path), Path(output)
    require_free(output, [path], overwrite)
    with naming(path):
        table = read_table(path, sheet=sheet, header_row=header_row, separator=separator, encoding=encoding)
        if key(column) in map(key, table.names):
            raise ValueError(f"There is already a column {column!r}. Name the new one with --column.")
        name = rule.score if score is None else score
        if score is None and table.header and str(name).isdecimal() and name not in table.names:
            name = None  # a column's number in a file with no header says nothing about this one
        place = (
            choose_score(table, [], lower_is_positive=True) if name is None else table.find(name, "--score")
        )
        rows = Selection(table, skip_missing, decimal)
        values = rows.scores(place)
        if not rows.kept.any():
            raise ValueError(f"Column {table.names[place]!r} holds no numbers. Check --score.")
    codes = np.full(len(values), 2, np.int8)
    codes[rows.kept] = rule.decide(values[rows.kept])
    decisions = pl.Series(column, codes).replace_strict(_WORDS, default=None, return_dtype=pl.String)
    with atomic(output, overwrite) as draft:
        write_table(table, decisions, path, draft, output.suffix.lower())
    counts = {word: int(np.count_nonzero(codes == code)) for code, word in _WORDS.items()}
    return counts | {"undecided": sum(rows.left_out.values())}
