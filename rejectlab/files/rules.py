"""A rule in the units of a file of scores, and the JSON file that keeps it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rejectlab.core.checks import as_numbers
from rejectlab.core.rule import Rule
from rejectlab.files.output import strict_json, write_text
from rejectlab.files.scores import FilePath, naming

FORMAT, VERSION = "rejectlab-rule", 1
_MAX_BYTES = 10**6


@dataclass(frozen=True)
class FileRule:
    """Two thresholds in a file's own units, with the direction and the column that they belong to.

    Usually a score is positive if >= upper and negative if < lower. With `lower_is_positive`
    it is positive if <= lower and negative if > upper. Anything between is rejected.

    Examples
    --------
    >>> FileRule(12, 15, lower_is_positive=True).decide([12, 15, 16])
    array([ 1, -1,  0], dtype=int8)
    """

    lower: float
    upper: float
    lower_is_positive: bool = False
    score: str | None = None

    def __post_init__(self) -> None:
        Rule(self.lower, self.upper)  # refuses NaN and the wrong order

    @classmethod
    def of(cls, rule: Rule, lower_is_positive: bool = False, score: str | None = None) -> Self:
        """Put a rule that was fitted on `Scores.y_score` into the file's units."""
        return cls(*in_file_units((rule.lower, rule.upper), lower_is_positive), lower_is_positive, score)

    @property
    def rule(self) -> Rule:
        """The same rule for `Scores.y_score`, where higher always means positive."""
        return Rule(*in_file_units((self.lower, self.upper), self.lower_is_positive))

    def decide(self, values: ArrayLike) -> NDArray[np.int8]:
        """Return 0 (negative), 1 (positive) or REJECT for each value, given in the file's units."""
        scores = as_numbers(values, "values")
        return self.rule.decide(-scores if self.lower_is_positive else scores)


def in_file_units(span: tuple[float, float], lower_is_positive: bool) -> tuple[float, float]:
    """Undo the negation of distances for a range of thresholds."""
    return (0.0 - span[1], 0.0 - span[0]) if lower_is_positive else span


def save_rule(rule: Rule | FileRule, path: FilePath, *, overwrite: bool = False) -> None:
    """Write a rule as JSON, exactly. An existing file is replaced only with `overwrite`."""
    fields = asdict(FileRule.of(rule) if isinstance(rule, Rule) else rule)
    write_text(Path(path), strict_json({"format": FORMAT, "version": VERSION, **fields}) + "\n", overwrite)


def load_rule(path: FilePath) -> FileRule:
    """Read a rule that `save_rule` or ``rejectlab assess --save-rule`` wrote."""
    with naming(path), Path(path).open("rb") as file:
        try:
            saved = json.loads(file.read(_MAX_BYTES))
        except (ValueError, RecursionError) as error:
            raise ValueError(
                f"This is not a rule file ({error}). Give the rule first, then the scores."
            ) from None
        if not isinstance(saved, dict) or saved.pop("format", None) != FORMAT:
            raise ValueError("This is not a rule file. Make one with rejectlab assess --save-rule.")
        if (version := saved.pop("version", None)) != VERSION:
            raise ValueError(
                f"The rule has format version {version!r}; this rejectlab reads version {VERSION}."
            )
        for name in ("lower", "upper"):
            if saved.get(name) in ("Infinity", "-Infinity"):
                saved[name] = float(saved[name])
        kinds = {"lower": (int, float), "upper": (int, float), "lower_is_positive": (bool,)}
        for name, allowed in (kinds | {"score": (str, type(None))}).items():
            if type(saved.get(name)) not in allowed:
                raise ValueError(f"The rule's {name!r} is missing or of the wrong type.")
        return FileRule(saved["lower"], saved["upper"], saved["lower_is_positive"], saved.get("score"))
