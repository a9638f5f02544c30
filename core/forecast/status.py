"""What one retrain found. It is plain data, so it can be saved, and shown without a model."""

from dataclasses import dataclass

from codelearner.core.forecast.estimate import CODING_LEVEL, Belief, Estimate
from codelearner.core.forecast.formulas import LOG_INVERSE, Fit
from codelearner.core.forecast.plan import Plan, make_plan
from codelearner.core.forecast.projection import Projection


@dataclass(frozen=True)
class CodeScore:
    name: str
    labels: int
    precision: Estimate | None
    """None if the machine gave this code to no check."""
    recall: Estimate | None
    """None if the coder gave it to no check."""


@dataclass(frozen=True)
class Confusion:
    """Two codes, and the share of the machine's errors in which it takes one for the other."""

    first: str
    second: str
    share: float


@dataclass(frozen=True)
class Status:
    segments: int
    coded: int
    skipped: int
    checks: int
    target: float
    budget: int
    measure: str = "accuracy"
    order: str = "random"
    multi: bool = False
    features: str = ""
    labels_a_check: int = 1
    """How many labels the present settings serve for each check."""
    stale_checks: int = 0
    """How many of the checks were coded before the newest code was added."""
    pace: float | None = None
    warnings: tuple[str, ...] = ()

    # The rest is empty until there are enough checks.
    projection: Projection | None = None
    """The forecast for the order in use. It starts at the accuracy now."""
    alternative: Projection | None = None
    """The forecast if the coder switched order now."""
    sway: tuple[float, float] = (0, 0)
    """How much lower, and how much higher, the estimate lately was, as angles."""
    is_lopsided: bool = False
    """Whether the labels so far come mostly from one corner of the corpus."""
    commonest: str = ""
    baseline: float | None = None
    """The accuracy of always guessing the commonest code."""
    floor: float = 1.0
    """The accuracy above which the machine is clearly better than that."""
    curve: tuple[tuple[int, float], ...] = ()
    """The learning curve so far: labels trained on, and accuracy."""
    fits: tuple[Fit, ...] = ()
    """The paper's three formulas, fitted to that curve."""
    codes: tuple[CodeScore, ...] = ()
    confusions: tuple[Confusion, ...] = ()
    surest: tuple[Belief, ...] = ()
    """The accuracy on the surest twentieth of what is left, the surest two, and so on."""

    @property
    def left(self) -> int:
        return self.segments - self.coded - self.skipped

    @property
    def accuracy(self) -> Estimate | None:
        """The expected agreement with the coder on the segments left to the machine."""
        return self.accuracy_at(self.coded)

    @property
    def kappa(self) -> Estimate | None:
        return self.kappa_at(self.coded)

    def accuracy_at(self, size: float, level: float = CODING_LEVEL) -> Estimate | None:
        """The accuracy to expect with this many labels in all."""
        return self.projection.at(size).estimate("accuracy", level) if self.projection else None

    def kappa_at(self, size: float, level: float = CODING_LEVEL) -> Estimate | None:
        return self.projection.at(size).estimate("kappa", level) if self.projection else None

    @property
    def plain_fit(self) -> Fit | None:
        return next((fit for fit in self.fits if fit.formula == LOG_INVERSE), None)

    def log_inverse(self, size: float) -> float | None:
        """The paper's plain fit at this many labels, held within 0 and 1."""
        return self.plain_fit.share_at(size) if self.plain_fit else None

    def plan(
        self, target: float | None = None, budget: int | None = None, measure: str | None = None
    ) -> Plan:
        """What to do, given a target and a budget of labels in all; by default the project's."""
        target = self.target if target is None else target
        budget = self.budget if budget is None else budget
        return make_plan(self, target, budget, measure or self.measure)
