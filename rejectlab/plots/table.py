"""A small table for a notebook."""

from collections.abc import Iterable, Sequence

from rejectlab.core.result import brief, html_table


class Table:
    """Rows under a header, shown as HTML in a notebook and as aligned text elsewhere.

    Examples
    --------
    >>> Table(["model", "AUC"], [["forest", 0.80012]])
     model     AUC
    forest  0.8001
    """

    def __init__(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        self.header, self.rows = list(header), [list(row) for row in rows]

    def _repr_html_(self) -> str:
        return html_table(self.header, self.rows)

    def __repr__(self) -> str:
        lines = [[brief(cell) for cell in row] for row in [list[object](self.header), *self.rows]]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(str.rjust, line, widths)) for line in lines)
