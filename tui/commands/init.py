"""`codelearner init`: make a project."""

import shlex
from pathlib import Path
from typing import Any

import click

from codelearner.core import Project
from codelearner.core.store.edits import NewCode, names_in
from codelearner.tui.commands.console import say
from codelearner.tui.commands.options import (
    PATH,
    given,
    label_options,
    reading_options,
    seed_option,
    settings_options,
)
from codelearner.tui.progress import progress_bar


@click.command()
@click.argument("folder", metavar="PROJECT", type=PATH)
@click.argument("files", metavar="FILE...", type=PATH, nargs=-1, required=True)
@reading_options
@click.option(
    "--codes",
    metavar="A,B,C",
    multiple=True,
    help="The codes to start with. Use ; if a name has a comma.",
)
@click.option(
    "--codebook", metavar="FILE", type=PATH, help="Codes from a .qdc, table or .txt file."
)
@label_options
@settings_options
@seed_option
def init(
    folder: Path,
    files: tuple[Path, ...],
    codes: tuple[str, ...],
    codebook: Path | None,
    **options: Any,
) -> None:
    """Make a project from tables, documents or folders of them.

    A FILE may be csv, tsv, xlsx, xls, ods, jsonl, json, txt, docx, vtt or srt.
    """
    wanted = [NewCode(name) for typed in codes for name in names_in(typed)]
    if codebook:
        from codelearner.core.codebook_files import read_codebook

        wanted += read_codebook(codebook)
    with progress_bar() as progress:
        project = Project.create(
            folder,
            files,
            codes=wanted,
            progress=progress,
            infer_multi=options["multi"] is None,
            **given(options),
        )
    if project.receipt:
        say(project.receipt.message)
    say(f"Start coding with: codelearner code {shlex.quote(str(folder))}")
