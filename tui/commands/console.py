"""What the commands share: data goes to standard output, and all else to standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from codelearner.core.progress import Progress, silently
from codelearner.tui.display import shown

if TYPE_CHECKING:
    from codelearner.core import Project

PATH = click.Path(path_type=Path, readable=False)


def say(message: str) -> None:
    click.echo(shown(message), err=True)


def open_project(folder: Path, coder: str | None = None) -> "Project":
    from codelearner.core import Project

    project = Project.open(folder, coder)
    if project.damage:
        say(f"Warning: {project.damage}")
    return project


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar with the time left, if someone is watching."""
    if not sys.stderr.isatty():
        yield silently
        return
    from rich import progress as bars
    from rich.console import Console

    bar = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
    )
    tasks: dict[str, bars.TaskID] = {}

    def update(task: str, done: int, total: int) -> None:
        if task not in tasks:
            tasks[task] = bar.add_task(shown(task))
        bar.update(tasks[task], completed=done, total=total or None)

    with bar:
        yield update
