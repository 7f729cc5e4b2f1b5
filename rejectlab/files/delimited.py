"""Split a text file into cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import charset_normalizer
import polars as pl

from rejectlab.files.layout import SAMPLE_ROWS, Rows, find_layout
from rejectlab.files.text import is_number

SEPARATORS = "\t;|, "  # the earlier wins a tie: in "yes;0,5" the comma is a decimal mark
# A file that is mostly digits gives too little to choose among all code pages.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252"]
_SAMPLE_BYTES = 2**20


class Dialect(NamedTuple):
    """How a text file was written, so that it can be written back alike."""

    separator: str = ","
    encoding: str = "utf_8"
    bom: bool = False
    newline: str = "\n"


def to_utf8(data: bytes, encoding: str | None) -> tuple[bytes, Dialect]:
    if encoding:
        try:
            text = data.decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise ValueError(f"Check --encoding ({error}).") from None
        text, bom = text.removeprefix("\ufeff"), text.startswith("\ufeff")
    else:
        match = charset_normalizer.from_bytes(
            data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False
        ).best()
        if match is None:
            raise ValueError(
                "This is not xlsx, Parquet, or text in UTF-8, UTF-16 or Windows-1252. "
                "Name its encoding, as in --encoding cp932."
            )
        text, encoding, bom = str(match), match.encoding, match.bom
    newline = re.search(r"\r\n?|\n", text)
    return text.encode(), Dialect(",", encoding, bom, newline[0] if newline else "\n")


def records(data: bytes, separator: str, *, strict: bool = True) -> Iterator[list[str]]:
    csv.field_size_limit(2**31 - 1)
    lines: Iterable[str] = io.TextIOWrapper(io.BytesIO(data), "utf-8", "ignore", newline="")
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(
        lines, delimiter=separator, skipinitialspace=_is_padded(data, separator), strict=strict
    )
    done = 0
    try:
        for row in reader:
            yield row
            done = reader.line_num
    except csv.Error as error:
        raise ValueError(f"Line {done + 1:,} has a quotation mark out of place ({error}).") from None


def first_rows(data: bytes, separator: str) -> Rows:
    return list(islice(records(data[:_SAMPLE_BYTES], separator, strict=False), SAMPLE_ROWS))


class _Evidence(NamedTuple):
    rows_with_numbers: int
    named: bool
    numbers: int
    width: int


def find_separator(data: bytes, header_row: int | None, one_column: bool | None) -> str:
    """Return the separator that yields numbers on most rows, then a header, then the most numbers.

    Lines such as 0,68 are two columns, or one with a decimal comma. `one_column` says which is wanted.
    """
    found = {separator: _evidence(data, separator, header_row) for separator in SEPARATORS}
    most = max(evidence.rows_with_numbers for evidence in found.values())
    usual = {s: evidence for s, evidence in found.items() if 2 * evidence.rows_with_numbers > most} or found
    if "\t" in usual and "," in usual and (usual["\t"].width, usual[","].width) == (1, 2):
        if usual[","].named or usual["\t"].named:
            return "," if usual[","].named else "\t"
        if one_column is not None:
            return "\t" if one_column else ","
        raise ValueError(
            "With no header, a line such as 0,68 may be two columns or one number. "
            "Pass --separator , for two columns, or --separator tab for one."
        )
    return max(usual, key=lambda separator: (usual[separator].named, usual[separator].numbers))


def _evidence(data: bytes, separator: str, header_row: int | None) -> _Evidence:
    rows = first_rows(data, separator)
    header, start, width = find_layout(rows, header_row)
    numbers = [sum(map(is_number, row)) for row in rows[start:]]
    spans_table = header is not None and len(header) >= width - (separator in " \t")  # R omits one name
    return _Evidence(
        sum(map(bool, numbers)), spans_table and any(rows[start : start + 1]), sum(numbers), width
    )


def quick_cells(data: bytes, separator: str, above: Rows, width: int) -> pl.DataFrame | None:
    """Split a regular file on all cores. Return None for one that only `records` can split."""
    if (b"\r" in data and re.search(rb"\r(?!\n)", data)) or _is_padded(data, separator):
        return None
    with suppress(pl.exceptions.PolarsError):
        return pl.read_csv(
            data,
            has_header=False,
            separator=separator,
            skip_lines=sum(1 + "".join(row).count("\n") for row in above),
            schema={str(place): pl.String for place in range(width)},
            missing_columns="insert",
        )
    return None


def _is_padded(data: bytes, separator: str) -> bool:
    """Whether some spaces lay the file out, and belong to no cell."""
    if separator == " ":
        return data.startswith(b" ") or any(gap in data for gap in (b"  ", b" \n", b" \r", b"\n ", b"\t"))
    return b'"' in data and re.search(re.escape(separator.encode()) + rb' +"', data) is not None
