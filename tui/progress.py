"""How a command shows the progress of a long job: to a person, or to the app that ran it."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

import click

from codelearner.core.progress import Progress, silently
from codelearner.tui.display import shown

PROGRESS_LINES = "CODELEARNER_PROGRESS"
"""If this is set in the environment, progress is printed as lines that start with a tab."""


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
