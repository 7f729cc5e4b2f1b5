"""matplotlib figures in the book's style. Every function takes `ax=` and returns the axes that it drew on."""

from rejectlab.extras import needs

with needs("plots"):
    from rejectlab.plots.matrix import plot_confusion_matrix
    from rejectlab.plots.rates import plot_error_rates
    from rejectlab.plots.reliability import plot_reliability
    from rejectlab.plots.roc import plot_roc
    from rejectlab.plots.scores import plot_scores
    from rejectlab.plots.style import panels
    from rejectlab.plots.table import Table

__all__ = [
    "Table",
    "panels",
    "plot_confusion_matrix",
    "plot_error_rates",
    "plot_reliability",
    "plot_roc",
    "plot_scores",
]
