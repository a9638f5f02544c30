"""`codelearner apply`: code another file by machine."""

from pathlib import Path
from typing import Any

import click

from codelearner.tui.commands.console import open_project, say
from codelearner.tui.commands.options import PATH, reading_options, writing_options
from codelearner.tui.progress import progress_bar


@click.command()
@click.argument("folder", metavar="PROJECT", type=PATH)
@click.argument("file", type=PATH)
@click.argument("out", type=PATH)
@reading_options
@writing_options
def apply(folder: Path, file: Path, out: Path, **options: Any) -> None:
    """Code another file with the project's machine.

    FILE is read as by init, with the project's column names unless you give others. OUT ends in
    .csv, .tsv, .xlsx or .jsonl. The project is not changed.
    """
    with open_project(folder) as project, progress_bar() as progress:
        summary = project.apply(file, out, progress, **options)
    say(summary.message)
