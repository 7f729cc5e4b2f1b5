"""A scorer that charges a classifier for its errors and its rejections."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.metadata_routing import MetadataRequest
from sklearn.utils.validation import check_is_fitted

from rejectlab.core.costs import Costs
from rejectlab.core.labels import find_positives
from rejectlab.core.rule import REJECT, Rule
from rejectlab.sklearn.checks import check_costs, positive_label, sides_matter
from rejectlab.sklearn.classifier import RejectClassifier, final_step


@dataclass(frozen=True)
class _CostScorer:
    costs: Costs
    prevalence: float | None
    pos_label: object

    def __call__(
        self, model: Any, X: Any, y_true: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> float:
        final, pos_label = final_step(model), self.pos_label
        check_is_fitted(final)
        if isinstance(final, RejectClassifier) and pos_label is None:
            pos_label = final.pos_label
        classes = np.asarray(final.classes_)
        positive = positive_label(classes, pos_label, sides_matter(self.costs, self.prevalence))
        _, is_positive = find_positives(positive, classes_=classes, y_true=y_true)

        if isinstance(final, RejectClassifier):
            decisions = final.rule_.decide(model.score_samples(X))
            said_positive = decisions == int(final.pos_label_ == positive)
            votes = np.where(decisions == REJECT, 0.5, said_positive)
        else:
            votes = find_positives(positive, classes_=classes, y_pred=model.predict(X))[1].astype(float)
        outcomes = Rule(0.5, 1).evaluate(is_positive, votes, sample_weight=sample_weight)
        return -outcomes.cost(self.costs, self.prevalence)

    def get_metadata_routing(self) -> MetadataRequest:
        """Ask for the weights when metadata routing is on."""
        request = MetadataRequest(owner="cost_scorer")
        request.score.add_request(param="sample_weight", alias=True)
        return request


def cost_scorer(costs: Costs, *, prevalence: float | None = None, pos_label: object = None) -> _CostScorer:
    """Return a scorer for `scoring=`: minus the mean cost of a case, so that higher is better.

    A model that `decide` accepts is charged for its rejections. Any other classifier is
    judged by its `predict`.

    Parameters
    ----------
    costs : Costs
        What to charge, whatever costs the model was fitted with.
    prevalence : float, optional
        The share of positives to work the cost out for. By default, that of the scored cases.
    pos_label : optional
        The positive label. By default, the one given to the RejectClassifier that is scored.

    Examples
    --------
    >>> from sklearn.dummy import DummyClassifier
    >>> X, y = [[0]] * 4, [0, 0, 0, 1]
    >>> cost_scorer(Costs(fp=1, fn=5))(DummyClassifier().fit(X, y), X, y)
    -1.25
    """
    check_costs(costs, prevalence)
    return _CostScorer(costs, prevalence, pos_label)
