import pytest
from textual import events

from codelearner.core import Project
from codelearner.core.store.events import Draw
from codelearner.core.store.ledger import Note
from codelearner.tui.actions import ACTIONS

NAMES = ["timing", "venue", "tutor"]


@pytest.fixture
def project_of(tmp_path, write_csv):
    def make(rows, **options):
        options = {"codes": NAMES, "order": "file", "encoder": "off", **options}
        return Project.create(tmp_path / "p", write_csv(rows), text="text", **options)

    return make


async def test_one_key_codes_and_the_whole_screen_fits(app, make_project):
    project = make_project()
    async with app(project) as coder:
        row = coder.row
        assert project.corpus.segment(row).text in coder.text
        await coder.press("2")
        assert project.labels() == {row: ("venue",)}
        for part in ("1 of 300 coded", "1 timing  2 venue", "-> venue", "? help", "Ctrl+Q quit"):
            assert part in coder.text


async def test_undo_and_skip(app, make_project):
    project = make_project()
    async with app(project) as coder:
        first = coder.row
        await coder.press("1", " ", "3")
        assert (len(project.labels()), len(project.ledger.skipped)) == (2, 1)
        assert "1 skipped" in coder.text
        await coder.press(*["backspace"] * 4)
        assert (coder.row, project.labels()) == (first, {})
        assert "nothing to undo" in coder.text


async def test_a_burst_through_the_picker_and_a_memo_loses_no_key(app, make_project):
    project = make_project()
    rows = project.sitting.server.waiting(Draw.RANDOM, 5)
    async with app(project) as coder:
        await coder.press("1", "tab", ["tu"], "enter", "M", ["see 2 and 3"], "enter", "!", "2")
        await coder.press("+", ["admin"], "enter", "4", "tab", ["x"], "escape", "tab", "t", "2")
    assert [project.labels()[row][0] for row in rows] == [
        "timing",
        "tutor",
        "venue",
        "admin",
        "tutor",
    ]
    assert project.ledger.notes == {rows[2]: Note("see 2 and 3", True)}


async def test_a_project_may_start_with_no_codes(app, make_project):
    project = make_project(codes=[])
    async with app(project) as coder:
        await coder.press("1")
        assert "press + to add" in coder.text
        await coder.press("+", ["a;b"], "enter")
        assert "separates codes" in coder.text
        await coder.press("ctrl+u", ["food"], "enter", "1")
    assert list(project.labels().values()) == [("food",)]


async def test_letters_find_a_code_in_a_large_scheme(app, make_project):
    names = [f"{a}_{b}" for a in ("card", "top", "pin", "cash", "fee") for b in "abcdefghij"]
    project = make_project(codes=[*names, "lost_phone", "q101"])
    async with app(project) as coder:
        await coder.press(["lp"], "enter", ["pin"], "3", ["q10"], "enter")
    assert list(project.labels().values()) == [("lost_phone",), ("pin_c",), ("q101",)]


async def test_several_codes_are_toggled_and_confirmed(app, make_project):
    project = make_project()
    async with app(project) as coder:
        await coder.press("1", ":", ["several"], "enter", "1", "2", "3", "2")
        assert "marked: timing; tutor" in coder.text
        await coder.press("enter", "enter")
        assert "No code is marked" in coder.text
        await coder.press("-", "2", "backspace", "3", "enter")
    assert list(project.labels().values()) == [("timing",), ("timing", "tutor"), (), ("tutor",)]


async def test_markup_and_escapes_show_as_text(app, project_of):
    project = project_of([["text"], ["[/b] [laughs] \x1b[2J\x9b1m\u202e"]], codes=["[bold]x"])
    async with app(project) as coder:
        assert r"[/b] [laughs] \x1b[2J\x9b1m\u202e" in coder.text
        await coder.press("1")
        assert "-> [bold]x" in coder.text and "Nothing is left" in coder.text


async def test_a_long_text_takes_the_charts_room_and_scrolls(app, project_of):
    project = project_of([["text"], [" ".join(f"word{n}" for n in range(3000))]])
    async with app(project) as coder:
        assert "more below" in coder.text and "word100 " in coder.text
        for _ in range(40):
            await coder.press("pagedown")
        assert "word2999" in coder.text and "1 timing" in coder.text


async def test_a_transcript_shows_the_turns_around_and_announces_its_checks(app, project_of):
    rows = [[f"turn {n}.", "ab"[n % 2], n // 30, f"Q{n}"] for n in range(60)]
    header = ["text", "who", "talk", "question"]
    project = project_of([header, *rows], group="talk", speaker="who", show=["Question"])
    async with app(project) as coder:
        await coder.press("1")
        assert "a: turn 0.\n> b: turn 1.\n  a: turn 2." in coder.text
        assert "question: Q1" in coder.text
        await coder.press(*"1" * 14)
        assert "random checks, 5 to go" in coder.text


async def test_skipped_segments_can_be_revisited(app, make_project):
    project = make_project()
    async with app(project) as coder:
        first = coder.row
        await coder.press(" ", " ")
        waiting = coder.row
        await coder.press("K", "3", "escape")
        assert (project.labels(), coder.row) == ({first: ("tutor",)}, waiting)


async def test_settings_change_in_the_app(app, make_project):
    project = make_project()
    async with app(project) as coder:
        await coder.press("O", "T", ["85%"], "enter", "B", ["lots"], "enter")
        assert "not a number" in coder.text
        await coder.press("ctrl+u", ["1,200"], "enter", "ctrl+p", ["column"], "enter", ["id"], "1")
    settings = Project.open(project.store.folder).settings
    assert (settings.order, settings.target, settings.budget) == ("uncertainty", 0.85, 1200)
    assert settings.show == ("id",)


async def test_a_stray_paste_codes_nothing(app, make_project):
    project = make_project()
    async with app(project) as coder:
        coder.pilot.app.post_message(events.Paste("123 123"))
        await coder.press("M")
        coder.pilot.app.post_message(events.Paste("two\nlines"))
        await coder.press("enter")
        assert (project.labels(), project.ledger.notes[coder.row].memo) == ({}, "two lines")


async def test_another_writer_cannot_swap_the_segment_under_a_key(app, make_project):
    project = make_project()
    async with app(project) as coder:
        row = coder.row
        Project.open(project.store.folder).label(row, "timing")
        project.snapshot()
        assert project.corpus.segment(row).text in coder.text
        await coder.press("2")
    assert project.labels() == {row: ("venue",)}


@pytest.mark.parametrize("size", [(1, 1), (12, 3), (30, 8), (50, 14), (80, 24), (200, 60)])
async def test_every_screen_draws_at_any_size(app, make_project, size):
    project = make_project(coded=40)
    Project.open(project.store.folder, "second").label(next(iter(project.labels())), "tutor")
    project.retrain()
    async with app(project, size) as coder:
        for key in (action.key for action in ACTIONS if action.key):
            await coder.press(key)
            drawn = coder.stack.draw(max(1, size[0] - 2), size[1])
            assert len(drawn) == size[1]
            assert size[0] < 80 or max(line.cell_len for line in drawn) <= size[0] - 1
            await coder.press("escape")
