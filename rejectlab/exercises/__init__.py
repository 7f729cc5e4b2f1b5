"""Exercises that check themselves and name the likely mistake."""

from rejectlab.exercises.checker import Feedback, check

__all__ = ["Feedback", "check"]
