"""What the commands share: data goes to standard output, and all else to standard error."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from codelearner.core import Project, json_bytes
from codelearner.tui.display import shown

if TYPE_CHECKING:
    from rich.text import Text

_WIDTHS = 40, 100


def say(message: str) -> None:
    click.echo(shown(message), err=True)


def print_json(document: object) -> None:
    click.echo(json_bytes.indented(document), nl=False)


def print_lines(lines: "Callable[[int], list[Text]]") -> None:
    """`lines` is given the width to fit."""
    from rich.console import Console

    width = min(max(shutil.get_terminal_size().columns, _WIDTHS[0]), _WIDTHS[1])
    Console().print(*lines(width), sep="\n", soft_wrap=True)


def open_project(folder: Path, coder: str | None = None) -> Project:
    project = Project.open(folder, coder)
    if project.damage:
        say(f"Warning: {project.damage}")
    return project
