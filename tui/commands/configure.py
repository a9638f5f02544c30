"""`codelearner configure`: change the settings."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from codelearner.tui.commands.console import open_project
from codelearner.tui.commands.options import PATH, given, settings_options
from codelearner.tui.display import shown


@click.command()
@click.argument("folder", metavar="PROJECT", type=PATH)
@settings_options
def configure(folder: Path, **settings: Any) -> None:
    """Change a project's settings, and print them all."""
    project = open_project(folder)
    if changes := given(settings):
        project.configure(**changes)
    now = project.settings
    values = asdict(now) | {"budget": now.budget_for(project.corpus.segments)}
    values["show"] = ", ".join(now.show)
    for name, value in values.items():
        click.echo(shown(f"{name.replace('_', '-'):14} {value}").rstrip())
