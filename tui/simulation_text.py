"""What `simulate` prints: what was said along the way, beside what then happened."""

from collections.abc import Sequence

from rich.text import Text

from codelearner.core.forecast.estimate import Estimate
from codelearner.core.forecast.plan import CONTINUE, STOP
from codelearner.core.forecast.wording import count_range, goal, percent, percent_range
from codelearner.core.study.simulation import TESTED, Look, Simulation
from codelearner.tui.chart import Points, chart
from codelearner.tui.lines import wrapped
from codelearner.tui.table import table

_CHART_HEIGHT = 14
_ROWS = 12


def simulation_text(run: Simulation, width: int) -> list[Text]:
    settings, last = run.settings, run.looks[-1]
    about = (
        f"Coded {last.coded:,} of {run.segments:,} labelled segments in {settings.order} order, "
        f"retraining every {settings.retrain_every:,}, with a target of {_target(run)} and a "
        f"budget of {last.plan.budget:,}. Features: {run.features}"
    )
    heads = ["labels", "said", "true", f"said of {last.coded:,}", "verdict", "more labels", "took"]
    key = (
        f"True: the machine against the file's codes, on up to {TESTED:,} of the segments left. "
        "Took: the further labels after which it first met the target. Ranges are 90%."
    )
    return [
        *wrapped(about, width),
        Text(),
        *_drawn(run, width),
        Text(),
        *table([heads, *(_row(run, look) for look in _worth_showing(run))], width),
        Text(),
        *(line for prose in _outcome(run) for line in wrapped(prose, width, "bold")),
        *wrapped(key, width, "dim"),
    ]


def _target(run: Simulation) -> str:
    return goal(run.settings.target, run.settings.measure)


def _drawn(run: Simulation, width: int) -> list[Text]:
    true = [(look.coded, 100 * look.truth) for look in run.looks]
    said = [(look.coded, 100 * look.accuracy.value) for look in run.looks if look.accuracy]
    heights = [y for _, y in true + said]
    layers = [Points(said, "o", "cyan"), Points(true, "*", "bold")]
    span, target = (min(heights), max(heights)), 100 * run.settings.target
    drawing = chart(layers, width, _CHART_HEIGHT, true[-1][0], span, target)
    return [*drawing, *wrapped("* true accuracy   o what it said   - target", width, "dim")]


def _worth_showing(run: Simulation) -> Sequence[Look]:
    """Looks that thin out as the labels grow, and each verdict's first appearance."""
    looks = run.looks
    places = {round((len(looks) - 1) * (step / _ROWS) ** 2) for step in range(_ROWS + 1)}
    verdicts = [look.plan.verdict for look in looks]
    places |= set(map(verdicts.index, verdicts))
    return [looks[place] for place in sorted(places)]


def _row(run: Simulation, look: Look) -> list[str]:
    def figure(estimate: Estimate | None) -> str:
        return percent_range(estimate) if estimate else "-"

    remaining, took = look.plan.remaining, run.took(look)
    return [
        f"{look.coded:,}",
        figure(look.accuracy),
        percent(look.truth),
        figure(look.at_end),
        look.plan.verdict,
        count_range(remaining) if remaining and look.plan.verdict == CONTINUE else "-",
        f">{run.looks[-1].coded - look.coded:,}" if took is None else f"{took:,}",
    ]


def _outcome(run: Simulation) -> list[str]:
    last, reached, decision = run.looks[-1], run.reached, run.decision
    met = f"first met the target at {reached.coded:,} labels" if reached else "never met the target"
    prose = [f"The machine {met}, and ended at {last.truth:.1%}."]
    if decision is None:
        prose.append("The verdict never came to stop or abandon.")
    else:
        verdict, took = decision.plan.verdict, run.took(decision)
        if verdict == STOP:
            judged = "rightly" if took == 0 else "too soon"
        elif took is not None:
            judged = "wrongly"
        else:
            judged = "rightly" if last.coded == last.plan.budget else "rightly so far as was coded"
        prose.append(
            f"The verdict came to {verdict} at {decision.coded:,} labels, {judged}; the machine "
            f"was then at {decision.truth:.1%}."
        )
    ranges = [(look.accuracy, look.truth) for look in run.looks if look.accuracy]
    if ranges:
        held = sum(said.low <= truth <= said.high for said, truth in ranges)
        prose.append(f"Its range held the true accuracy at {held} of {len(ranges)} retrains.")
    return prose
