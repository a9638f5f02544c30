import pytest

from codelearner.core.forecast.estimate import Estimate
from codelearner.core.forecast.plan import Plan
from codelearner.core.store.settings import Settings
from codelearner.core.study.simulation import Look, Simulation
from codelearner.tui.simulation_text import simulation_text


@pytest.mark.parametrize(
    ("verdict", "truths", "judgement"),
    [
        ("stop", (0.82, 0.85), "stop at 1,000 labels, rightly"),
        ("stop", (0.78, 0.85), "stop at 1,000 labels, too soon"),
        ("abandon", (0.70, 0.85), "abandon at 1,000 labels, wrongly"),
        ("abandon", (0.60, 0.70), "abandon at 1,000 labels, rightly;"),
        ("continue", (0.70, 0.78), "held the true accuracy at 1 of 2"),
    ],
)
def test_a_verdict_is_judged_by_what_then_happened(verdict, truths, judgement):
    said = Estimate(0.8, 0.75, 0.85)
    plan = Plan(0.8, 2000, "accuracy", verdict, "", Estimate(3000, 1000, 20_000))
    looks = [Look(1000 * (at + 1), said, said, plan, truth) for at, truth in enumerate(truths)]
    lines = simulation_text(Simulation(5000, Settings(), "words", tuple(looks)), 80)
    printed = " ".join(line.plain for line in lines)
    assert judgement in printed
    assert "  took" in printed
