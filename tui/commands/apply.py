"""`codelearner apply`: code another file by machine."""

from pathlib import Path
from typing import Any

import click

from codelearner.tui.commands.console import PATH, open_project, progress_bar, say
from codelearner.tui.commands.reading import reading_options, writing_options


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
