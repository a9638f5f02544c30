"""The app in a real pseudo-terminal, with what goes wrong there."""

import os
import random
import re
import resource
import signal
import sys
import time
from pathlib import Path

import pytest
from pseudo_terminal import CODELEARNER, Terminal

from codelearner.core import Project
from codelearner.core.store.events import Draw

NAMES = {"1": "timing", "2": "venue", "3": "tutor"}
LEAVE_SCREEN = b"\x1b[?1049l"


def coding(project, **options):
    terminal = Terminal([*CODELEARNER, "code", project.store.folder], **options)
    terminal.wait_for(" coded")
    return terminal


def saved(project):
    return {row: names[0] for row, names in Project.open(project.store.folder).labels().items()}


def wait_until_gone(pid):
    deadline = time.monotonic() + 30
    while (stat := Path(f"/proc/{pid}/stat")).exists() and stat.read_text().split()[2] != "Z":
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_300_keys_and_a_quit_in_one_burst_all_land(make_project):
    project = make_project(size=400)
    keys = random.Random(0).choices("123", k=300)
    rows = project.sitting.server.waiting(Draw.RANDOM, 300)
    with coding(project) as terminal:
        terminal.send("".join(keys[:150]) + "?\x1b" + "".join(keys[150:]) + "\x11")
        assert terminal.wait_for_exit() == 0
    assert saved(project) == {row: NAMES[key] for row, key in zip(rows, keys, strict=True)}


@pytest.mark.skipif(sys.platform != "linux", reason="finds the trainer in /proc")
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM, "hang up"])
def test_however_it_ends_the_labels_stay_and_the_trainer_goes(make_project, ending):
    project = make_project()
    with coding(project) as terminal:
        terminal.send("123" * 7)
        terminal.wait_for("21 of 300")
        pid, children = terminal.child.pid, []
        while not children:
            terminal.read(0.05)
            children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        if ending == "hang up":
            terminal.child.ptyproc.fileobj.close()
        else:
            os.kill(pid, ending)
        if ending == signal.SIGTERM:
            terminal.wait_for_exit()
            assert LEAVE_SCREEN in terminal.output
        for process in (pid, *children):
            wait_until_gone(process)
    assert len(saved(project)) == 21


def test_the_coder_gets_back_in_while_the_old_app_is_alive(make_project):
    project = make_project()
    with coding(project) as old:
        old.send("11")
        old.wait_for("2 of 300")
        with coding(project) as new:
            new.send("2\x7f\x7f3")
            new.wait_for("-> tutor")
    assert list(saved(project).values()) == ["timing", "tutor"]


def test_a_label_that_cannot_be_saved_is_not_shown_as_saved(make_project):
    project = make_project()
    room = (project.store.folder / "journal.jsonl").stat().st_size + 400

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with coding(project, preexec_fn=fill_the_disk) as terminal:
        terminal.send("1" * 6)
        terminal.wait_for("NOT SAVED")
        terminal.send("\x1b")
        terminal.wait_for("2 of 300 coded")
    assert len(saved(project)) == 2
    assert Project.open(project.store.folder).damage is None


def test_without_utf8_or_colour_all_output_is_plain(tmp_path, write_csv):
    source = write_csv([["text"], ["café 日本語 שלום"]])
    project = Project.create(tmp_path / "p", source, text="text", codes=["thé"], encoder="off")
    with coding(project, env={"LC_ALL": "C", "NO_COLOR": "1"}) as terminal:
        terminal.wait_for("cafe ??? ????")
        terminal.send(b"\xe9")
        terminal.resize(40, 10)
        terminal.send("1")
        terminal.wait_for("-> the")
    assert terminal.output.isascii()
    styles = b";".join(re.findall(rb"\x1b\[([\d;]*)m", terminal.output)).split(b";")
    assert set(styles) <= {b"", b"0", b"1", b"2", b"4", b"7", b"39", b"49"}


def test_a_crash_restores_the_terminal_and_quotes_nobody(make_project):
    project = make_project()
    broken = (
        "from codelearner.tui.screens.coding import CodingScreen as Screen\n"
        "Screen.skip = lambda self: {}[self.project.corpus.segment(self.row).text]\n"
        "from codelearner.tui.commands import main; main()"
    )
    with Terminal([sys.executable, "-c", broken, "code", project.store.folder]) as terminal:
        terminal.wait_for(" coded")
        terminal.send(" ")
        assert terminal.wait_for_exit() == 1
    report = " ".join(terminal.output.rpartition(LEAVE_SCREEN)[2].decode().split())
    assert "KeyError" in report and project.next_segment().text not in report
