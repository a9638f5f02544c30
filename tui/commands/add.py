"""`codelearner add`: more segments, or a coder's labels."""

from pathlib import Path
from typing import Any

import click

from codelearner.tui.commands.console import open_project, say
from codelearner.tui.commands.options import PATH, given, label_options, reading_options
from codelearner.tui.progress import progress_bar


@click.command()
@click.argument("folder", metavar="PROJECT", type=PATH)
@click.argument("files", metavar="FILE...", type=PATH, nargs=-1, required=True)
@reading_options
@label_options
@click.option("--key", metavar="COL", help="The id column that tells which rows it has already.")
@click.option("--new", is_flag=True, help="The rows are new segments, whatever their texts.")
def add(
    folder: Path, files: tuple[Path, ...], coder: str | None, new: bool, **options: Any
) -> None:
    """Add more segments, or a coder's labels, to a project.

    With --label, the rows are matched to the project's segments if --coder or --key is given, or
    if most of their texts are there already. Otherwise they are new segments, and --key leaves
    out those that the project has.
    """
    if new and options["key"]:
        raise click.UsageError("Give --new or --key, not both.")
    match = False if new else True if coder and options["label"] else None
    with open_project(folder, coder) as project, progress_bar() as progress:
        receipt = project.add(files, progress, match=match, **given(options))
    say(receipt.message)
