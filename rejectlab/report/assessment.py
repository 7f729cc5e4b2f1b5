"""Assess one or more scores for the same cases."""

import logging
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

import rejectlab as rl
from rejectlab.core.checks import as_column, as_numbers, as_weights, require_same_length, require_share
from rejectlab.core.labels import find_positives
from rejectlab.files import FileRule, Scores
from rejectlab.files.output import strict_json
from rejectlab.report.measure import Figures, as_count, compare, measure_rule, measure_scores
from rejectlab.report.render import as_fragment, as_page, as_text
from rejectlab.report.wording import sections

progress = logging.getLogger("rejectlab")


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """What `assess` found. Print it, show it in a notebook, or convert it.

    Attributes
    ----------
    figures : dict
        Every figure, under the names that `to_json` uses. Thresholds are in the file's own units.
    curves : dict of str to Roc
        The curve of each score; of the negated score, if lower is positive.
    """

    figures: Figures
    curves: dict[str, rl.Roc]

    @property
    def rule(self) -> FileRule:
        """The cheapest rule, ready for `save_rule`. It needs costs and a single score."""
        first, *others = self.figures["models"]
        if others or first["rule"] is None:
            raise ValueError("A rule needs costs and a single score.")
        direction = self.figures["lower_is_positive"]
        return FileRule(first["rule"]["lower"], first["rule"]["upper"], direction, first["score"])

    def to_json(self) -> str:
        """Return the figures as strict JSON."""
        return strict_json(self.figures)

    def to_html(self) -> str:
        """Return one self-contained page, with live figures. It needs the "plots" extra."""
        return as_page(sections(self.figures, self.curves), self.figures, self.curves)

    def __repr__(self) -> str:
        return as_text(sections(self.figures, self.curves))

    def _repr_html_(self) -> str:
        return as_fragment(sections(self.figures, self.curves))


def assess(
    y_true: Scores | ArrayLike,
    y_score: ArrayLike | Mapping[str, ArrayLike] | None = None,
    *,
    costs: rl.Costs | None = None,
    prevalence: float | None = None,
    max_reject: float | None = None,
    threshold: float | None = None,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    lower_is_positive: bool = False,
) -> Report:
    """Report error rates, AUC and EER and, given costs, the cheapest rule with its cross-validated cost.

    Parameters
    ----------
    y_true : Scores or array-like
        What `read_scores` returned, or the true labels.
    y_score : array-like or dict of them
        With labels: the scores, or several by name. Each is compared with the first.
    costs, prevalence, max_reject : optional
        As for `optimal_rule` and `budgeted_rule`. They affect the rule only.
    threshold : float, optional
        Where to count errors, in the scores' own units. By default 0.5 if all scores
        lie from 0 to 1, and otherwise the threshold of the equal error rate.
    pos_label, sample_weight, lower_is_positive : optional
        With labels: as for `roc`, and whether the scores are distances.

    Examples
    --------
    >>> report = assess([0, 0, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6], costs=rl.Costs(reject=0.25))
    >>> round(report.figures["auc"], 3), report.rule.rule
    (0.889, Rule(lower=2.5, upper=4.5))
    """
    require_usable(costs, prevalence, max_reject)
    if not isinstance(y_true, Scores):
        data = _from_arrays(y_true, y_score, pos_label, sample_weight, lower_is_positive)
    elif y_score is None and pos_label is None and sample_weight is None and not lower_is_positive:
        data = y_true
    else:
        raise ValueError(
            "Give the columns, the positive label and the direction to read_scores, not to assess."
        )

    curves: dict[str, rl.Roc] = {}
    models: list[Figures] = []
    for name, scores in data.scores.items():
        progress.info("Ranking %s scores of %r", f"{len(scores):,}", name)
        curve = curves[name] = rl.roc(data.y_true, scores, sample_weight=data.sample_weight)
        model = {"score": name, **measure_scores(curve, threshold, data.lower_is_positive), "rule": None}
        if costs is not None:
            progress.info("Fitting and cross-validating the rule")
            model["rule"] = measure_rule(curve, costs, prevalence, max_reject, data.lower_is_positive)
        models.append(model | {"against_first": compare(data, name, curve) if models else None})

    figures = {
        "source": data.source,
        "label": data.label,
        "weight": data.weight,
        "positive_label": data.positive,
        "negative_label": data.negative,
        "lower_is_positive": data.lower_is_positive,
        "rows": len(data.y_true),
        "left_out": data.left_out,
        "n": as_count(curve.negatives + curve.positives),
        "positives": as_count(curve.positives),
        "negatives": as_count(curve.negatives),
        **({"auc": models[0]["auc"], "eer": models[0]["eer"]} if len(models) == 1 else {}),
        "costs": None if costs is None else asdict(costs),
        "prevalence": curve.prevalence if prevalence is None else float(prevalence),
        "max_reject": None if max_reject is None else float(max_reject),
        "models": models,
    }
    return Report(figures, curves)


def require_usable(costs: rl.Costs | None, prevalence: float | None, max_reject: float | None) -> None:
    """Refuse settings that would otherwise be ignored."""
    if prevalence is not None:
        require_share(prevalence, "prevalence")
        if costs is None:
            raise ValueError("The prevalence affects only the cheapest rule, so it needs costs.")
    if max_reject is not None:
        require_share(max_reject, "max_reject", ends=True)
        if costs is None or costs.reject is None:
            raise ValueError("A limit on rejections needs a cost of rejecting.")


def _from_arrays(
    y_true: ArrayLike,
    y_score: ArrayLike | Mapping[str, ArrayLike] | None,
    pos_label: object,
    sample_weight: ArrayLike | None,
    lower_is_positive: bool,
) -> Scores:
    if y_score is None or (isinstance(y_score, Mapping) and not y_score):
        raise ValueError("Pass scores with the labels, or pass what read_scores returned.")
    (positive,) = find_positives(pos_label, y_true=y_true)
    scores = {}
    for name, values in y_score.items() if isinstance(y_score, Mapping) else [("score", y_score)]:
        numbers = as_numbers(values, str(name))
        require_same_length(len(positive), len(numbers), str(name))
        scores[str(name)] = -numbers if lower_is_positive else numbers
    labels = as_column(y_true, "y_true")
    data = Scores(
        positive, scores, as_weights(sample_weight, len(positive)), lower_is_positive=lower_is_positive
    )
    return replace(data, positive=str(labels[np.argmax(positive)]), negative=str(labels[np.argmin(positive)]))
