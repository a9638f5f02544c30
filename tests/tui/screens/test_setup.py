from functools import partial

from codelearner.core import Project
from codelearner.tui.actions import open_desk
from codelearner.tui.screens.setup import SetUp

ROWS = [
    ["id", "Speaker", "What did you think?"],
    [1, "A", "It was far too long"],
    [2, "B", "The room was cold"],
]


def setting_up(source, folder):
    return lambda stack: stack.push(
        SetUp(stack, source, folder, None, None, partial(open_desk, stack))
    )


async def test_the_proposals_and_a_first_label_take_one_burst(app, write_csv, tmp_path):
    async with app(setting_up(write_csv(ROWS), tmp_path / "p")) as coder:
        assert "What did you think?" in coder.text and "The room was cold" in coder.text
        await coder.press(*["down"] * 4, ["timing, venue"], "down", "down", ["85"], "enter", "2")
    project = Project.open(tmp_path / "p")
    assert list(project.labels().values()) == [("venue",)]
    assert (project.corpus.segment(1).speaker, project.settings.target) == ("B", 0.85)


async def test_a_refusal_keeps_the_form(app, write_csv, tmp_path):
    source = write_csv(ROWS)
    async with app(setting_up(source, source)) as coder:
        await coder.press("down", "down", "left", "left", *["down"] * 3, "right", "enter")
        assert "already exists" in coder.stack.message
        await coder.press("down", "down", [str(tmp_path / "q")], "enter")
    project = Project.open(tmp_path / "q")
    assert project.settings.multi and not project.corpus.is_transcript
