"""The optimal reject rule as a scikit-learn estimator, with a scorer for searches."""

from rejectlab.extras import needs

with needs("sklearn"):
    from rejectlab.sklearn.classifier import RejectClassifier, decide
    from rejectlab.sklearn.scorer import cost_scorer

__all__ = ["RejectClassifier", "cost_scorer", "decide"]
