"""`codelearner simulate`: the whole loop, tried on a file whose codes are known."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from codelearner.core.store.settings import ORDERS, Settings, parse_target
from codelearner.tui.commands.console import print_json, progress_bar
from codelearner.tui.commands.options import given
from codelearner.tui.commands.studying import print_lines, study_options


@click.command()
@study_options
@click.option("--target", metavar="PERCENT", default="80", help="The accuracy wanted. Default: 80.")
@click.option(
    "--budget",
    type=click.IntRange(1),
    metavar="N",
    help="The labels to give. Default: half the labelled segments, up to 2,000.",
)
@click.option("--retrain-every", type=click.IntRange(1), metavar="N", help="Default: 20.")
@click.option("--order", type=click.Choice(ORDERS, case_sensitive=False), help="Default: random.")
@click.option("--learner", metavar="NAME", help="As for init. Default: auto.")
def simulate(file: Path, target: str, as_json: bool, **options: Any) -> None:
    """Play a coder on a labelled file, and set each forecast beside what then happened."""
    from codelearner.core.importing import Source
    from codelearner.core.study.simulation import run_simulation
    from codelearner.tui.simulation_text import simulation_text

    chosen = {name: options.pop(name) for name in Settings.names() if name in options}
    settings = Settings(target=parse_target(target), **given(chosen))
    with progress_bar() as progress:
        run = run_simulation(Source.of(file, **options), settings, progress)
    if as_json:
        print_json(run.document())
    else:
        print_lines(partial(simulation_text, run))
