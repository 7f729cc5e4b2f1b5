"""Find the table in the first rows of a file, below any titles."""

from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from rejectlab.files.text import MISSING, is_number, key

SAMPLE_ROWS = 200
Rows = list[list[str]]


class Layout(NamedTuple):
    """The `header` as written, if there is one, and the index of the first row below it."""

    header: list[str] | None
    start: int
    width: int


def find_layout(rows: Rows, header_row: int | None = None) -> Layout:
    """Locate the header, unless `header_row` gives its number (0 for none)."""
    with_numbers = [row for row in rows if any(map(is_number, row))] or rows
    width = Counter(map(len, reversed(with_numbers))).most_common(1)[0][0]
    if header_row is None:
        index, start = _search(rows, [row for row in with_numbers if len(row) == width])
    elif 0 <= header_row <= len(rows):
        index, start = header_row - 1 if header_row else None, header_row
    else:
        raise ValueError(f"--header-row must be from 1 to {len(rows)}, or 0 for no header.")
    return Layout(None, start, width) if index is None else Layout(rows[index], index + 1, width)


def filled(row: list[str]) -> int:
    """Return how far along a row its text reaches."""
    return max((place for place, cell in enumerate(row, 1) if cell.strip()), default=0)


def _search(rows: Rows, typical: Rows) -> tuple[int | None, int]:
    """Return the index of the header, if there is one, and of the first row of data."""
    numeric = [
        place
        for place, cells in enumerate(zip(*typical, strict=True))
        if 2 * sum(map(is_number, cells)) > sum(key(cell) not in MISSING for cell in cells)
    ]

    def is_clean(row: list[str]) -> bool:
        cells = [row[place] for place in numeric if place < len(row) and row[place].strip()]
        return bool(cells) and all(is_number(cell) or key(cell) in MISSING for cell in cells)

    # A row with a spoilt score must not pass for a title. Its label, seen in clean rows too, gives it away.
    seen = [set(cells) - {""} for cells in zip_longest(*filter(is_clean, rows), fillvalue="")]

    def is_data(row: list[str]) -> bool:
        return is_clean(row) or any(cell in column for cell, column in zip(row, seen, strict=False))

    start = next((index for index, row in enumerate(rows) if is_data(row)), len(rows))
    if not any(map(filled, rows[:start])):
        return None, start
    # The header is the row that best fits the data. Of several in a row, the first: the rest may be data.
    widths = {size(row) for row in typical for size in (len, filled)}
    fits = [(filled(row) in widths, sum(bool(cell.strip()) for cell in row)) for row in rows[:start]]
    index = max(i for i, fit in enumerate(fits) if fit == max(fits) and fits[i - 1 : i] != [fit])
    reach = filled(rows[index])
    is_title = reach == 1 and max(numeric, default=0) > 0
    return None if is_title else index, start
