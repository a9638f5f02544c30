"""A project's settings, and the values that each may take."""

import re
from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any, Self

from codelearner.core.errors import CodeLearnerError

ORDERS = ("random", "uncertainty", "file")
MEASURES = ("accuracy", "kappa")
LEARNERS = re.compile(r"auto|bmc-[cw]\d{1,2}|svm(-isa)?|tap(-isa)?(-r\d+(\.\d+)?)?")
DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
LARGEST_DEFAULT_BUDGET = 2000


@dataclass(frozen=True)
class Settings:
    target: float = 0.8
    measure: str = "accuracy"
    """What the target is a value of."""
    budget: int | None = None
    """The most labels that the coder would give in all; see `budget_for`."""
    retrain_every: int = 20
    order: str = "random"
    learner: str = "auto"
    encoder: str = DEFAULT_ENCODER
    """A model on the Hugging Face hub, a local folder, or "off"."""
    seed: int = 0
    multi: bool = False
    scale: bool = False
    """Whether the codes are the points of a rating scale."""
    suggestions: bool = False
    show: tuple[str, ...] = ()
    """Source columns to show above the text."""

    def __post_init__(self) -> None:
        rules = {
            "target": (
                isinstance(self.target, Real) and 0 < self.target <= 1,
                "a share above 0 and up to 1, such as 0.8",
            ),
            "measure": (self.measure in MEASURES, " or ".join(MEASURES)),
            "budget": (self.budget is None or _whole(self.budget, 1), "a whole number from 1"),
            "retrain_every": (_whole(self.retrain_every, 1), "a whole number from 1"),
            "order": (self.order in ORDERS, "random, uncertainty or file"),
            "learner": (
                bool(LEARNERS.fullmatch(str(self.learner))),
                "auto, svm, tap, svm-isa, tap-isa, or bmc-c or bmc-w with an order, as in bmc-c2",
            ),
            "encoder": (
                isinstance(self.encoder, str) and bool(self.encoder),
                "a hub model, a folder or off",
            ),
            "seed": (_whole(self.seed, 0), "a whole number from 0"),
        }
        for name in ("multi", "scale", "suggestions"):
            rules[name] = getattr(self, name) in (True, False), "True or False"
        for name, (holds, allowed) in rules.items():
            if not holds:
                raise CodeLearnerError(
                    f"The {name} setting cannot be {getattr(self, name)!r}: give {allowed}."
                )
        show = [self.show] if isinstance(self.show, str) else self.show
        object.__setattr__(self, "show", tuple(show))

    @classmethod
    def names(cls) -> list[str]:
        return [field.name for field in fields(cls)]

    def changed(self, **changes: Any) -> Self:
        names = self.names()
        if unknown := sorted(changes.keys() - names):
            raise CodeLearnerError(f"There is no setting {unknown[0]!r}: use {', '.join(names)}.")
        return replace(self, **changes)

    def budget_for(self, segments: int) -> int:
        return self.budget or max(1, min(segments // 2, LARGEST_DEFAULT_BUDGET))


def _whole(value: object, lowest: int) -> bool:
    return isinstance(value, Integral) and lowest <= int(value) < 2**63


def parse_target(typed: str) -> float:
    """A target as people type it: 80, 80% and 0.8 are the same."""
    try:
        number = float(typed.replace("%", "").replace(",", "."))
    except ValueError:
        number = 0
    if not 0 < number <= 100:
        raise CodeLearnerError(f"The target cannot be {typed!r}: give a percentage, such as 80.")
    return number / 100 if number > 1 or "%" in typed else number
