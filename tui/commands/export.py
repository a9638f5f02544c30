"""`codelearner export`: the coded file."""

from pathlib import Path
from typing import Any

import click

from codelearner.tui.commands.console import open_project, say
from codelearner.tui.commands.options import PATH, writing_options
from codelearner.tui.progress import progress_bar


@click.command()
@click.argument("folder", metavar="PROJECT", type=PATH)
@click.argument("out", type=PATH)
@click.option("--machine", is_flag=True, help="Fill in machine codes whatever the verdict.")
@click.option("--human-only", is_flag=True, help="Leave them out whatever the verdict.")
@writing_options
def export(folder: Path, out: Path, **options: Any) -> None:
    """Write every source row with its codes.

    OUT ends in .csv, .tsv, .xlsx or .jsonl. Machine codes are filled in when the verdict is stop.
    """
    with open_project(folder) as project, progress_bar() as progress:
        summary = project.export(out, progress, **options)
    say(summary.message)
