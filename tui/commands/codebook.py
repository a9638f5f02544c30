"""`codelearner codebook`: list, load or save the codes."""

from collections import Counter
from pathlib import Path

import click

from codelearner.core import Project
from codelearner.core.names import counted
from codelearner.tui.commands.console import open_project, say
from codelearner.tui.commands.options import PATH
from codelearner.tui.display import shown


@click.command()
@click.argument("folder", metavar="PROJECT", type=PATH)
@click.option("--load", metavar="FILE", type=PATH, help="Add and update codes from a file.")
@click.option("--save", metavar="FILE", type=PATH, help="Write the codebook to a file.")
@click.option("--overwrite", is_flag=True, help="Replace the saved file if it exists.")
def codebook(folder: Path, load: Path | None, save: Path | None, overwrite: bool) -> None:
    """List a project's codes, or load or save them.

    A FILE is a REFI-QDA codebook (.qdc), a table with name and definition columns, or a .txt list.
    """
    with open_project(folder) as project:
        if load:
            before, read = len(project.codebook.codes), project.load_codebook(load)
            new = len(project.codebook.codes) - before
            say(f"Read {counted(read, 'code')} from {load}: {new:,} new to the project.")
        if save:
            project.save_codebook(save, overwrite)
            say(f"Wrote the codebook to {save}.")
        if not (load or save):
            _list(project)


def _list(project: Project) -> None:
    uses = Counter(name for names in project.labels().values() for name in names)
    if not project.codebook.codes:
        say("There are no codes yet: add them while coding, or give --load a file.")
    for depth, code in project.codebook.outline():
        key = " " if code.retired else code.key or " "
        about = counted(uses[code.name], "label") + ", retired" * code.retired
        click.echo(f"{key} {'  ' * depth}{shown(code.name, one_line=True)} ({about})")
        if code.definition:
            indent, definition = "  " * (depth + 2), shown(code.definition, one_line=True)
            click.echo(click.wrap_text(definition, 79, indent, indent))
