"""`codelearner status`: the forecast, printed once."""

import shutil
from pathlib import Path
from typing import Any

import click

from codelearner.core import Project
from codelearner.core.forecast.status import Status
from codelearner.tui.commands.console import print_json, print_lines
from codelearner.tui.commands.options import PATH, json_option
from codelearner.tui.progress import progress_bar

_PIPED_HEIGHT = 28


@click.command()
@click.argument("folder", metavar="PROJECT", type=PATH)
@json_option
def status(folder: Path, as_json: bool) -> None:
    """Show the learning curve, the forecast and the verdict."""
    project = Project.open(folder)
    with progress_bar() as progress:
        found = project.status(progress)
    if as_json:
        print_json(_document(found))
    else:
        from codelearner.tui.forecast_text import full_view

        height = shutil.get_terminal_size((0, _PIPED_HEIGHT)).lines
        print_lines(lambda width: full_view(found, found.plan(), found.pace, width, height))


def _document(found: Status) -> dict[str, Any]:
    plan, steps = found.plan(), found.projection.steps if found.projection else ()
    counts = ("segments", "coded", "skipped", "left", "checks")
    return {
        **{name: getattr(found, name) for name in (*counts, "order", "features")},
        **{name: getattr(plan, name) for name in ("target", "measure", "budget")},
        "accuracy": found.accuracy,
        "kappa": found.kappa,
        "commonest": {"code": found.commonest, "accuracy": found.baseline} if steps else None,
        "remaining": plan.remaining,
        "verdict": plan.verdict,
        "reason": plan.reason,
        "advice": plan.advice,
        "warnings": found.warnings,
        "seconds_a_label": found.pace,
        "curve": [{"size": size, "accuracy": share} for size, share in found.curve],
        "forecast": [{"size": step.size, "accuracy": step.estimate()} for step in steps],
        "fits": {fit.formula: {"a": fit.a, "b": fit.b, "c": fit.c} for fit in found.fits},
        "codes": found.codes,
    }
