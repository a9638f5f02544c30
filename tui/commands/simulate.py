"""`codelearner simulate`: the whole loop, tried on a file whose codes are known."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from codelearner.core.store.settings import Settings
from codelearner.tui.commands.console import print_json, print_lines
from codelearner.tui.commands.options import given, loop_options, study_options
from codelearner.tui.progress import progress_bar


@click.command()
@study_options
@loop_options
def simulate(file: Path, as_json: bool, **options: Any) -> None:
    """Play a coder on a labelled file, and set each forecast beside what then happened."""
    from codelearner.core.importing import Source
    from codelearner.core.study.simulation import run_simulation
    from codelearner.tui.simulation_text import simulation_text

    chosen = {name: options.pop(name) for name in Settings.names() if name in options}
    settings = Settings(**given(chosen))
    with progress_bar() as progress:
        run = run_simulation(Source.of(file, **options), settings, progress)
    if as_json:
        print_json(run.document())
    else:
        print_lines(partial(simulation_text, run))
