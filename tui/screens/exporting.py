"""Export from the app. It runs the `export` command beside it, so coding goes on meanwhile."""

import asyncio
import os
import subprocess
import sys
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from codelearner.core.errors import CodeLearnerError
from codelearner.tui.desk import Desk
from codelearner.tui.progress import PROGRESS_LINES
from codelearner.tui.screens.picker import Choice, Picker
from codelearner.tui.screens.prompt import Prompt, typed_path
from codelearner.tui.widgets.field import Field

_POLL_SECONDS = 0.2


def export(desk: Desk) -> None:
    stack = desk.stack

    def named(name: str) -> None:
        out = typed_path(name)
        if os.path.lexists(out):
            raise CodeLearnerError(f"{out} already exists: give another name.")
        choices = [
            Choice("With machine codes if the verdict is stop", partial(start, out)),
            Choice("With machine codes whatever the verdict", partial(start, out, "--machine")),
        ]
        stack.push(Picker(stack, "Export", choices))

    def start(out: Path, *options: str) -> None:
        stack.background(partial(_run, desk, out, options))

    field = Field(_free_name(desk.project.name), selected=True)
    stack.push(Prompt(stack, "Export to (.csv, .tsv, .xlsx or .jsonl)", named, field))


def _free_name(project: str) -> str:
    names = (f"{project}-coded{f'-{number}' * (number > 1)}.csv" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


async def _run(desk: Desk, out: Path, options: tuple[str, ...]) -> None:
    """The command outlives the app if need be, and writes the file whole or not at all."""
    stack, topic = desk.stack, str(out)
    command = [sys.executable, "-P", "-m", "codelearner.tui", "export", *options, "--"]
    with TemporaryFile() as log:
        process = subprocess.Popen(
            [*command, desk.project.store.folder, out],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=log,
            env=os.environ | {PROGRESS_LINES: "1"},
            start_new_session=True,
        )
        stack.parting[topic] = f"The export to {out} is still running: it appears when it is whole."
        while True:
            is_over = process.poll() is not None
            said = os.pread(log.fileno(), 1 << 24, 0).decode(errors="replace").splitlines()
            progress = [line.strip() for line in said if line.startswith("\t")]
            stack.set_note(
                topic, "" if is_over else " ".join([f"Exporting to {out}.", *progress[-1:]])
            )
            if is_over:
                break
            await asyncio.sleep(_POLL_SECONDS)
    outcome = " ".join(line for line in said if not line.startswith("\t"))
    stack.parting[topic] = outcome = outcome or f"The export to {out} was stopped: try again."
    stack.say(outcome, "bold red" if process.returncode else "green")
