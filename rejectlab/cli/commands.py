"""What each subcommand does. Each returns the text to print."""

import logging
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from rejectlab import Costs, report
from rejectlab.cli.parser import COSTS
from rejectlab.files import Scores, apply_rule, load_rule, read_scores, save_rule
from rejectlab.files.output import require_free, write_text
from rejectlab.report.assessment import progress, require_usable

LARGE_BYTES = 20 * 10**6  # from here a run is long enough to want progress
_READING = "score skip_missing sheet header_row separator decimal encoding"


def assess(options: Namespace) -> str:
    if options.save_rule and len(options.score or []) > 1:
        raise ValueError("A rule belongs to one score. Pass a single --score with --save-rule.")
    wanted = _pick(options, f"{_READING} label positive negative weight lower_is_positive genuine impostor")
    inputs = [path for path in (options.file, options.genuine, options.impostor) if path]
    return _report(options, inputs, partial(read_scores, options.file, **wanted))


def demo(options: Namespace) -> str:
    from rejectlab.datasets import german_credit

    data = german_credit()
    scores = Scores(
        data.y_true == 1,
        {"logistic": data.y_score},
        source="German credit (Hofmann, 1994; UCI, CC BY 4.0)",
        positive=data.positive,
        negative=data.negative,
    )
    text = _report(options, [data.path], lambda: scores)
    if options.json:
        return text
    return (
        f"{text}\n\n{data.credit}\n"
        "The costs of errors come with the data; the cost of rejecting is an example.\n"
        f"The scores are in {data.path}\nAdd --html report.html for live figures, or --save-rule rule.json."
    )


def apply(options: Namespace) -> str:
    output = options.output or options.file.with_stem(f"{options.file.stem}-decided")
    require_free(output, [options.rule, options.file], options.overwrite)
    rule = load_rule(options.rule)
    with _showing_progress([options.file]):
        counts = apply_rule(rule, options.file, output, **_pick(options, f"{_READING} column overwrite"))
    shown = [f"{count:,} {word}" for word, count in counts.items() if count or word != "undecided"]
    return f"Wrote {output}: {', '.join(shown)}."


def notebooks(options: Namespace) -> str:
    from rejectlab.notebooks import write_notebooks

    return write_notebooks(options.directory)


def _report(options: Namespace, inputs: list[Path], read: Callable[[], Scores]) -> str:
    # Everything that can be refused without reading the data is refused first.
    given = {name: cost for name in COSTS if (cost := getattr(options, f"cost_{name}")) is not None}
    costs = Costs(**given) if given else None
    require_usable(costs, options.prevalence, options.max_reject)
    if options.save_rule and costs is None:
        raise ValueError("--save-rule needs costs, such as --cost-fp 1 --cost-fn 5 --cost-reject 0.4.")
    outputs = [path for path in (options.html, options.save_rule) if path]
    for path in outputs:
        require_free(path, inputs, options.overwrite)
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise ValueError("--html and --save-rule name the same file.")

    with _showing_progress(inputs):
        found = report.assess(read(), costs=costs, **_pick(options, "prevalence max_reject threshold"))
        if options.html:
            progress.info("Drawing the figures")
            write_text(options.html, found.to_html(), options.overwrite)
    if options.save_rule:
        save_rule(found.rule, options.save_rule, overwrite=options.overwrite)
    for path in outputs:
        print(f"Wrote {path}", file=sys.stderr)
    return found.to_json() if options.json else str(found)


def _pick(options: Namespace, names: str) -> dict[str, Any]:
    return {name: getattr(options, name) for name in names.split()}


@contextmanager
def _showing_progress(inputs: list[Path]) -> Iterator[None]:
    size, level, handler = (
        sum(path.stat().st_size for path in inputs),
        progress.level,
        logging.StreamHandler(),
    )
    if size >= LARGE_BYTES:
        handler.setFormatter(logging.Formatter("%(message)s ..."))
        progress.addHandler(handler)
        progress.setLevel(logging.INFO)
    try:
        progress.info("Reading %s MB", f"{size / 10**6:,.0f}")
        yield
    finally:
        progress.removeHandler(handler)
        progress.setLevel(level)
