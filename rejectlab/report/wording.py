"""What a report says, once, for the terminal, the notebook and the page."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rejectlab import Roc
from rejectlab.core.result import brief
from rejectlab.report.measure import Figures

Row = tuple[str, str, str]  # a name, a value and a remark
Block = str | list[Row]  # a paragraph or a table


class Verdict(str):
    """A paragraph to set in bold."""


class Section(NamedTuple):
    """A titled part of the report. `topic` and `score` tell the page which live figure belongs to it."""

    title: str
    blocks: list[Block]
    topic: str = ""
    score: str = ""


_BASIS = {
    "given": "",
    "half": "The threshold is 0.5 because the scores lie from 0 to 1.",
    "eer": "The threshold is that of the equal error rate, chosen on these same cases.",
}


def sections(figures: Figures, curves: dict[str, Roc]) -> list[Section]:
    models = figures["models"]
    found = [Section("Data", list(_data(figures)))]
    for model in models:
        name, scale = model["score"], _Scale(curves[model["score"]], figures["lower_is_positive"])
        parts = [("errors", "Errors at one threshold", _errors(model, scale))]
        parts.append(("ranking", "Over all thresholds", _ranking(model, scale)))
        if model["rule"]:
            parts.append(("rule", "The cheapest rule", _rule(model, figures, scale)))
        suffix = f": {name}" if len(models) > 1 else ""
        found += [Section(title + suffix, list(blocks), topic, name) for topic, title, blocks in parts]
    if len(models) > 1:
        found.append(Section("Models compared", list(_comparison(models))))
    return found


class _Scale(NamedTuple):
    """Puts thresholds into words, in the file's own units."""

    curve: Roc
    lower_is_positive: bool

    def show(self, threshold: float) -> str:
        """Round a threshold, but never so far that a case would change sides."""
        sign = -1 if self.lower_is_positive else 1
        texts = (f"{threshold:.{digits}g}" for digits in range(4, 18))
        same = (
            text
            for text in texts
            if self.curve.point(sign * float(text)) == self.curve.point(sign * threshold)
        )
        return repr(float(next(same))).removesuffix(".0")

    def describe(self, name: str, lower: float, upper: float) -> str:
        low, high = ("positive", "negative") if self.lower_is_positive else ("negative", "positive")
        below, above = ("<=", ">") if self.lower_is_positive else ("<", ">=")
        if lower == upper and math.isinf(lower):
            return f"Always say {low if lower > 0 else high}."
        steps = [f"say {low} if {name} {below} {self.show(lower)}"] if lower > -math.inf else []
        steps += [f"say {high} if {name} {above} {self.show(upper)}"] if upper < math.inf else []
        if lower < upper:
            steps.append("reject the rest" if steps else "reject every case")
        text = ", ".join(steps)
        return f"{text[0].upper()}{text[1:]}."


def _data(figures: Figures) -> Iterator[Block]:
    n, direction = figures["n"], "lower" if figures["lower_is_positive"] else "higher"
    names = ", ".join(model["score"] for model in figures["models"])
    rows = [
        ("Source", figures["source"], ""),
        ("Label column", figures["label"], ""),
        ("Score column", names, f"{direction} means positive"),
        ("Weight column", figures["weight"], ""),
        ("Cases", _count(n), "" if n == figures["rows"] else f"the total weight of {figures['rows']:,} rows"),
    ]
    for side in ("positive", "negative"):
        count = figures[f"{side}s"]
        remark = f"{_percent(count / n)}, labelled {figures[f'{side}_label']!r}"
        rows.append((f"{side.title()}s", _count(count), remark))
    rows += [("Rows left out", _count(count), why) for why, count in figures["left_out"].items()]
    yield [row for row in rows if row[1] is not None]


def _errors(model: Figures, scale: _Scale) -> Iterator[Block]:
    at = model["at_threshold"]
    yield f"{scale.describe(model['score'], at['threshold'], at['threshold'])} {_BASIS[at['basis']]}".strip()
    rows, intervals = [], at["intervals"]
    for side, other, wrong, right in (
        ("positive", "negative", "fp", "tn"),
        ("negative", "positive", "fn", "tp"),
    ):
        rate, remark = f"{wrong}r", f"{_count(at[wrong])} of {_count(at[wrong] + at[right])} {other}s"
        if rate in intervals:
            remark += "; 95% interval " + " to ".join(map(_percent, intervals[rate]))
        rows.append((f"False {side} rate", _percent(at[rate]), remark))
    baseline = f"always saying negative gives {_percent(at['always_negative_accuracy'])}"
    yield [*rows, ("Accuracy", _percent(at["accuracy"]), baseline)]


def _ranking(model: Figures, scale: _Scale) -> Iterator[Block]:
    interval = model["auc_interval"]
    remark = f"95% interval {interval['low']:.4f} to {interval['high']:.4f}" if "low" in interval else ""
    yield [
        ("AUC", f"{model['auc']:.4f}", remark),
        (
            "Equal error rate",
            _percent(model["eer"]),
            f"nearest threshold {scale.show(model['eer_threshold'])}",
        ),
    ]
    if "unavailable" in interval:
        yield f"The interval is unavailable. {interval['unavailable']}"
    if model["auc"] < 0.5:
        yield (
            "An AUC below 0.5 means that negatives tend to outrank positives. Check the positive label, "
            "the score column, and whether lower scores mean positive."
        )


def _rule(model: Figures, figures: Figures, scale: _Scale) -> Iterator[Block]:
    rule, costs = model["rule"], figures["costs"]
    names = {"fp": "false positive", "fn": "false negative", "reject": "rejection"}
    names |= {name: text for name, text in (("tp", "true positive"), ("tn", "true negative")) if costs[name]}
    prices = ", ".join(
        f"{text} {brief(costs[name])}" for name, text in names.items() if costs[name] is not None
    )
    limit = (
        ""
        if figures["max_reject"] is None
        else f" At most {_percent(figures['max_reject'])} may be rejected."
    )
    yield f"Costs: {prices}. Positives are taken to be {_percent(figures['prevalence'])} of cases.{limit}"
    yield Verdict(scale.describe(model["score"], rule["lower"], rule["upper"]))
    yield rule["reason"]

    held, fitted, may_reject = rule["cross_validated"], rule["fitted"], costs["reject"] is not None
    rows = []
    if "cost" in held:
        rows.append(("Cost to expect", brief(held["cost"]), "a case, cross-validated"))
        if may_reject:
            rows.append(("Without rejecting", brief(held["cost_without_reject"]), "a case, cross-validated"))
            rows.append(("Rejected", _percent(held["reject_rate"]), "of held-out cases"))
    rows.append(("Without scores", brief(rule["cost_without_scores"]), "treating every case alike, at best"))
    yield [*rows, ("Fitted cost", brief(fitted["cost"]), "optimistic: the rule was chosen on these cases")]
    if "unavailable" in held:
        yield f"Cross-validation is unavailable, so the cost to expect is unknown. {held['unavailable']}"
        return
    if rule["rejects"] and held["cost"] >= held["cost_without_reject"]:
        yield "On held-out cases rejecting saved nothing, so its gain on the fitting data may be chance."
    lower, upper = (" to ".join(map(scale.show, held[span])) for span in ("lower_range", "upper_range"))
    spread = f"the lower threshold ran from {lower} and the upper from {upper}"
    yield (
        f"In the middle 90% of folds {f'the threshold ran from {lower}' if lower == upper else spread}. "
        "These costs hold only if the model was not trained on these cases."
    )


def _comparison(models: list[Figures]) -> Iterator[Block]:
    rows = []
    for model in models:
        test, remark = model["against_first"], ""
        if test and "unavailable" in test:
            remark = f"The test is unavailable. {test['unavailable']}"
        elif test:
            p_value = "p < 0.0001" if test["p_value"] < 1e-4 else f"p = {test['p_value']:.2g}"
            remark = "{difference:+.4f}, 95% interval {low:+.4f} to {high:+.4f}, ".format(**test) + p_value
        rows.append((model["score"], f"{model['auc']:.4f}", remark))
    yield f"AUC, and its difference from that of {models[0]['score']} by DeLong's paired test:"
    yield rows
    if models[0]["rule"] and "cost" in models[0]["rule"]["cross_validated"]:
        yield "Cross-validated cost a case:"
        yield [(model["score"], brief(model["rule"]["cross_validated"]["cost"]), "") for model in models]


def _count(count: float) -> str:
    return f"{count:,}" if isinstance(count, int) else f"{count:,.6g}"


def _percent(share: float) -> str:
    """Show a share to three digits, with more where it would round to 100%."""
    near_all = 0.999 < share < 1
    digits = 2 - math.floor(math.log10(1 - share)) if near_all else 3
    return f"{100 * share:.{digits}g}%"
