"""The command's options."""

from argparse import ArgumentParser
from pathlib import Path

COSTS = {
    "fp": "a false positive (default 1)",
    "fn": "a false negative (default 1)",
    "reject": "rejecting a case (default: nothing is rejected)",
    "tp": "a true positive (default 0)",
    "tn": "a true negative (default 0)",
}


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="rejectlab",
        description="Assess a binary classifier, and find out when it should refuse to decide.",
        epilog="With no file at hand, try: rejectlab demo",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> ArgumentParser:
        return commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")

    assess = command("assess", "report on a file of true labels and scores")
    assess.usage = "%(prog)s FILE [options]\n       %(prog)s --genuine FILE --impostor FILE [options]"
    assess.add_argument("file", nargs="?", type=Path, metavar="FILE", help="CSV, TSV, text, xlsx or Parquet")
    _add_columns(assess)
    _add_analysis(assess)
    _add_reading(assess)

    apply = command("apply", "decide each row of a file by a saved rule")
    apply.usage = "%(prog)s RULE FILE [options]"
    add = apply.add_argument
    add("rule", type=Path, metavar="RULE", help="a file written by --save-rule")
    add("file", type=Path, metavar="FILE", help="the new scores")
    add("-o", "--output", type=Path, metavar="FILE", help="default: NAME-decided.EXT beside the input")
    add("--score", metavar="COLUMN", help="default: the column that the rule was fitted on")
    add("--column", default="decision", metavar="NAME", help="the new column's name (default: decision)")
    add("--overwrite", action="store_true", help="replace an existing output, but never an input")
    _add_reading(apply)

    demo = command("demo", "assess the bundled German credit scores, at that data set's official costs")
    demo.usage = "%(prog)s [options]"
    _add_analysis(demo, costs=False)
    demo.set_defaults(cost_fp=1, cost_fn=5, cost_reject=0.4, cost_tp=None, cost_tn=None)

    notebooks = command("notebooks", "write the book's notebooks into a folder")
    notebooks.add_argument("directory", type=Path, metavar="DIR")
    return parser


def _add_columns(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("columns", "Give a name, or a number from 1.").add_argument
    add("--label", metavar="COLUMN", help="the true labels")
    add("--score", action="append", metavar="COLUMN", help="the scores; repeat it to compare models")
    add("--weight", metavar="COLUMN", help="weights; whole numbers count repeated cases")
    add("--positive", action="append", metavar="LABEL", help="the positive label; repeat it to pool labels")
    add("--negative", action="append", metavar="LABEL", help="with --positive, other labels are left out")
    add("--lower-is-positive", action="store_true", help="the scores are distances")
    add("--genuine", type=Path, metavar="FILE", help="a list of the positives' scores, in place of FILE")
    add("--impostor", type=Path, metavar="FILE", help="a list of the negatives' scores")


def _add_analysis(parser: ArgumentParser, costs: bool = True) -> None:
    add = parser.add_argument_group("the cheapest rule", "Costs are losses for one case.").add_argument
    for name, outcome in COSTS.items() if costs else [("reject", "rejecting a case (default 0.4)")]:
        add(f"--cost-{name}", type=float, metavar="COST", help=f"the cost of {outcome}")
    add(
        "--prevalence",
        type=float,
        metavar="SHARE",
        help="the share of positives in use (default: the file's)",
    )
    add("--max-reject", type=float, metavar="SHARE", help="the largest share of cases to reject, such as 0.1")

    add = parser.add_argument_group("output").add_argument
    add("--threshold", type=float, metavar="SCORE", help="where to count errors (default: 0.5, or the EER's)")
    add("--json", action="store_true", help="print JSON in place of text")
    add("--html", type=Path, metavar="FILE", help="also write a self-contained page with live figures")
    add("--save-rule", type=Path, metavar="FILE", help="also write the rule, for rejectlab apply")
    add("--overwrite", action="store_true", help="replace an existing output, but never an input")


def _add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("awkward files", "An error message says when one is needed.").add_argument
    add("--skip-missing", action="store_true", help="pass over rows with a missing value, and count them")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--header-row", type=int, metavar="N", help="the row of column names; 0 for none")
    add("--separator", metavar="CHAR", help="one character, or tab or space")
    add("--decimal", metavar="CHAR", help="the decimal mark: . or ,")
    add("--encoding", metavar="NAME", help="if not UTF-8, UTF-16 or Windows-1252")
