"""Write a table back with one more column, leaving the rest as it was."""

import codecs
import csv
import re
from itertools import chain
from pathlib import Path

import polars as pl

from rejectlab.files.table import Table

_FORMULA = r"^([=@]|[-+].*[^-+0-9.,eE% ])"
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH = 1_048_576, 16_384, 32_767


def write_table(table: Table, added: pl.Series, source: Path, draft: Path, suffix: str) -> None:
    try:
        if suffix == ".xlsx":
            _write_workbook(table, added, source, draft)
        elif suffix == ".parquet":
            _write_parquet(table, added, draft)
        else:
            # A single column has no separator of its own to keep.
            is_alike = suffix == source.suffix.lower() and table.cells.width > 1
            usual = {} if is_alike else {".csv": ",", ".tsv": "\t"}
            _write_text(table, added, draft, usual.get(suffix, table.dialect.separator))
    except pl.exceptions.PolarsError as error:
        raise ValueError(f"Cannot write this table as {suffix or 'text'} ({error}).") from None


def _write_parquet(table: Table, added: pl.Series, draft: Path) -> None:
    names = table.header if table.header and all(table.header) else table.names
    named = [cells.alias(name) for cells, name in zip(table.cells, names, strict=True)]
    pl.DataFrame([*named, added]).write_parquet(draft)


def _write_text(table: Table, added: pl.Series, draft: Path, separator: str) -> None:
    _, encoding, bom, newline = table.dialect
    # Polars would write an empty string as "", and a null as nothing, which vanishes between spaces.
    cells = table.cells.with_columns(pl.col(pl.String).replace("", None)).hstack([added.alias("\0")])
    empty = '""' if separator == " " else ""
    top = [*table.above[:-1], [*table.header, added.name]] if table.header else table.above
    if table.typed:  # CSV cannot mark a cell as text, and a spreadsheet would run this text as a formula
        cells = cells.with_columns(pl.col(pl.String).str.replace(_FORMULA, "'$1"))
        top = [[re.sub(_FORMULA, r"'\1", cell) for cell in row] for row in top]
    with draft.open("w", encoding=encoding, newline="") as file:
        if bom and codecs.lookup(encoding).name not in ("utf-16", "utf-32"):  # these two write their own
            file.write("\ufeff")
        csv.writer(file, delimiter=separator, lineterminator=newline).writerows(top)
        for part in cells.iter_slices(500_000):
            file.write(
                part.write_csv(
                    include_header=False, separator=separator, line_terminator=newline, null_value=empty
                )
            )


def _write_workbook(table: Table, added: pl.Series, source: Path, draft: Path) -> None:
    import openpyxl  # slow to import, so only for workbooks
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    def put(row: int, column: int, value: object) -> None:
        if value is None or value == "":
            return
        text = str(value)
        if len(text) > _CELL_LENGTH or ILLEGAL_CHARACTERS_RE.search(text):
            raise ValueError(
                f"Row {row:,} has text that a workbook cannot hold. Write CSV or Parquet instead."
            )
        # Only what a spreadsheet would show unchanged becomes a number: not 007, nor a 16-digit identifier.
        is_plain_number = re.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d{0,17}[1-9])?", text, re.ASCII)
        cell = sheet.cell(row, column, float(text) if is_plain_number else text)
        if not is_plain_number:
            cell.data_type = "s"  # or text such as =A1 would become a formula

    if len(table.above) + len(added) > _SHEET_ROWS or table.cells.width >= _SHEET_COLUMNS:
        raise ValueError("The table is too large for a worksheet. Write CSV or Parquet instead.")
    if table.sheet is None:
        book = openpyxl.Workbook()
        sheet = book.worksheets[0]
        top = [*table.above[:-1], table.header] if table.header else table.above
        for number, row in enumerate(chain(top, table.cells.iter_rows()), 1):
            for place, value in enumerate(row, 1):
                put(number, place, value)
    else:
        with source.open("rb") as file:
            book = openpyxl.load_workbook(file, data_only=True, rich_text=True)
        sheet = book[table.sheet]
    column = table.cells.width + 1
    if table.header:
        put(len(table.above), column, added.name)
    for number, decision in enumerate(added, len(table.above) + 1):
        put(number, column, decision)
    book.save(draft)
