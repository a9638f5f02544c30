"""`codelearner share`: open a project to a Unix group."""

from pathlib import Path

import click

from codelearner.tui.commands.console import open_project, say
from codelearner.tui.commands.options import PATH


@click.command()
@click.argument("folder", metavar="PROJECT", type=PATH)
@click.argument("group")
def share(folder: Path, group: str) -> None:
    """Let the members of a Unix group read and code a project."""
    open_project(folder).store.share(group)
    say(f"Members of {group} can now code {folder}, if they may enter the folders above it.")
