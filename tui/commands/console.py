"""What the commands share: data goes to standard output, and all else to standard error."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import click

from codelearner.core import Project, json_bytes
from codelearner.core.errors import CodeLearnerError
from codelearner.core.progress import Progress, silently
from codelearner.tui.display import shown

PATH = click.Path(path_type=Path, readable=False)
PROGRESS_LINES = "CODELEARNER_PROGRESS"
"""If this is set in the environment, progress is printed as lines that start with a tab."""


def typed_path(text: str) -> Path:
    """A path typed in the app, where no shell has expanded it."""
    if not text or "\0" in text:
        raise CodeLearnerError("That is not a path: type one, or press Esc.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises for an unknown user)


def say(message: str) -> None:
    click.echo(shown(message), err=True)


def print_json(document: object) -> None:
    click.echo(json_bytes.indented(document), nl=False)


def open_project(folder: Path, coder: str | None = None) -> Project:
    project = Project.open(folder, coder)
    if project.damage:
        say(f"Warning: {project.damage}")
    return project


def _progress_lines() -> Progress:
    started: dict[str, float] = {}

    def update(task: str, done: int, total: int) -> None:
        spent = time.monotonic() - started.setdefault(task, time.monotonic())
        left = (
            f", about {spent * (total - done) / done / 60:.0f} min left"
            if done and spent > 20
            else ""
        )
        click.echo(f"\t{task}" + (f": {done / total:.0%}{left}" if total else ""), err=True)

    return update


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar with the time left, if someone is watching."""
    if not sys.stderr.isatty():
        yield _progress_lines() if os.environ.get(PROGRESS_LINES) else silently
        return
    with ExitStack() as opened:
        # It opens at the first news, so that a job with nothing to do pays nothing for it.
        bar = cache(lambda: opened.enter_context(_bar()))
        yield lambda task, done, total: bar()(task, done, total)


@contextmanager
def _bar() -> Iterator[Progress]:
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
