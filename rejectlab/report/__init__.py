"""The book's assessment of your own scores, as text, JSON or a live page."""

from rejectlab.report.assessment import Report, assess

__all__ = ["Report", "assess"]
