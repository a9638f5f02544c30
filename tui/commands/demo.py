"""`codelearner demo`: the app, on a sample survey."""

import csv
from importlib.resources import files
from pathlib import Path
from tempfile import mkdtemp

import click

from codelearner.core import Project
from codelearner.core.store.events import Draw
from codelearner.tui.progress import progress_bar

_CODED = 140


@click.command()
def demo() -> None:
    """Try the app on a made-up course survey, in a scratch project that is partly coded."""
    from codelearner.tui import app
    from codelearner.tui.actions import open_desk
    from codelearner.tui.stack import Stack

    app.require_terminal()
    project = demo_project(Path(mkdtemp(prefix="codelearner-demo-")) / "course-feedback")
    with progress_bar() as progress:
        project.retrain(progress)
    stack = Stack()
    open_desk(stack, project)
    stack.say(f"A demo: the answers and the first {_CODED} labels were made by a model.", "dim")
    stack.parting["demo"] = f"To go on with the demo: codelearner code {project.store.folder}"
    app.run(stack)


def demo_project(folder: Path) -> Project:
    """The sample survey, with a random part coded as the sample file has it."""
    from codelearner.core.codebook_files import read_codebook

    data = Path(str(files("codelearner.sample_data")))
    with (data / "course_feedback.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    source = folder.with_suffix(".csv")
    with source.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(row[:-1] for row in [header, *rows])
    codes = read_codebook(data / "codebook.csv")
    project = Project.create(folder, source, text="answer", codes=codes, order="uncertainty")
    drawn = project.sitting.server.waiting(Draw.RANDOM, _CODED)
    labels = [(row, [project.codebook.named(rows[row][-1]).id]) for row in drawn]
    project.store.record(project.coder, "import", labels=labels, draw=Draw.IMPORT, check=True)
    return project
