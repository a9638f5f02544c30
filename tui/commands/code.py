"""`codelearner code`: open the app."""

import gc
import os
from functools import partial
from pathlib import Path

import click

from codelearner.core.project import SUFFIX, Project
from codelearner.tui.commands.options import PATH


@click.command()
@click.argument("path", metavar="PROJECT|FILE", type=PATH)
@click.option("--coder", metavar="NAME", help="Code under this name; a second coder codes blind.")
@click.option("--sheet", metavar="NAME", help="For a workbook FILE, the sheet to read.")
def code(path: Path, coder: str | None, sheet: str | None) -> None:
    """Code segments by keyboard. A FILE opens a set-up screen first."""
    gc.disable()  # until the first screen is up: nothing made before then is garbage
    from codelearner.tui import app
    from codelearner.tui.actions import open_desk
    from codelearner.tui.stack import Stack

    stack = Stack()
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where access is refused)
        open_desk(stack, Project.open(path, coder))
    elif project := not sheet and _made_from(path, coder):
        open_desk(stack, project)
        stack.say(
            project.damage or f"Back in {project.store.folder}, with its copy of {path.name}."
        )
    else:
        from codelearner.tui.screens.setup import SetUp

        stack.push(SetUp(stack, path, _folder_for(path), coder, sheet, partial(open_desk, stack)))
    app.run(stack)


def _folder_for(source: Path) -> Path:
    """Beside the file or, where that cannot be written to, in the current folder."""
    beside = source.with_suffix(SUFFIX)
    is_writable = os.access(beside.parent, os.W_OK) and beside.parent.stat().st_mode & 0o222
    return beside if is_writable else Path(beside.name)


def _made_from(source: Path, coder: str | None) -> Project | None:
    """The project that an earlier `code FILE` made from it."""
    if not _folder_for(source).is_dir():
        return None
    project = Project.open(_folder_for(source), coder)
    return project if project.corpus.batches[0].name == source.name else None
