"""The tables of the full forecast view."""

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from codelearner.core.forecast.estimate import Estimate
from codelearner.core.forecast.formulas import FORMULAS
from codelearner.core.forecast.plan import Plan
from codelearner.core.forecast.status import Status
from codelearner.core.forecast.wording import duration, kappa_range, percent, percent_range, rounded
from codelearner.tui.display import shown
from codelearner.tui.forecast_chart import FIT_MARKS
from codelearner.tui.lines import wrapped
from codelearner.tui.table import table

_NAME_WIDTH = 32


def future_table(status: Status, plan: Plan, pace: float | None, width: int) -> list[Text]:
    """The forecast at a few sizes, beside the paper's plain fits."""
    assert status.projection
    ahead = {*(rounded(times * status.coded) for times in (1.5, 2, 4, 8)), plan.budget}
    end = status.projection.steps[-1].size
    fits = status.fits[::-1]
    rows = [["labels", "accuracy", "kappa", *(fit.formula for fit in fits), "time" * bool(pace)]]
    for size in [status.coded, *sorted(size for size in ahead if status.coded < size <= end)]:
        step = status.projection.at(size)
        rows.append(
            [
                f"{size:,}",
                percent_range(step.estimate()),
                kappa_range(step.estimate("kappa")),
                *(percent(fit.share_at(size)) for fit in fits),
                duration((size - status.coded) * pace) if pace and size > status.coded else "",
            ]
        )
    return table(rows, width)


def fits_table(status: Status, width: int) -> list[Text]:
    lines = wrapped("The paper's fits, in percent at x labels, uncorrected", width, "bold")
    for fit in status.fits[::-1]:
        scale = 100 if "c/" in FORMULAS[fit.formula] else 1
        values = f"a={100 * fit.a:.3g} b={100 * fit.b:.3g} c={scale * fit.c:.3g}"
        name = f"{FIT_MARKS[fit.formula]} {fit.formula}"
        lines += wrapped(f"{name:14} {FORMULAS[fit.formula]:24} {values}", width)
    return lines


def codes_table(status: Status, width: int) -> list[Text]:
    def cell(estimate: Estimate | None) -> str:
        return percent_range(estimate) if estimate else "-"

    rows = [["code", "labels", "precision", "recall"]]
    rows += [
        [shown(code.name, True), f"{code.labels:,}", cell(code.precision), cell(code.recall)]
        for code in status.codes
    ]
    name_width = min(max(cell_len(row[0]) for row in rows), _NAME_WIDTH, max(width - 38, 8))
    note = wrapped("Precision and recall are measured on the checks alone.", width, "dim")
    return [*table([[set_cell_size(row[0], name_width), *row[1:]] for row in rows], width), *note]
