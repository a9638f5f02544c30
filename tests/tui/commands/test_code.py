"""`code`, `demo`, `configure` and `share`."""

import pytest
from click.testing import CliRunner
from pseudo_terminal import CODELEARNER, Terminal

from codelearner.core import Project
from codelearner.tui.commands import main
from codelearner.tui.commands.demo import demo_project


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_a_file_is_set_up_once_and_resumed_after(write_csv):
    source = write_csv([["answer"], ["far too long"], ["a cold room"]])
    offline = {"HF_HUB_OFFLINE": "1"}
    with Terminal([*CODELEARNER, "code", source], env=offline) as terminal:
        terminal.wait_for("New project")
        terminal.send("\r+timing\r1\x03")
        assert terminal.wait_for_exit() == 0
    with Terminal([*CODELEARNER, "code", source], env=offline) as terminal:
        terminal.wait_for("1 of 2 coded")
    assert list(Project.open(source.with_suffix(".codelearner")).labels().values()) == [("timing",)]


def test_the_demo_has_a_forecast_and_no_answers_in_its_columns(tmp_path):
    project = demo_project(tmp_path / "demo")
    project.configure(encoder="off")
    assert project.corpus.segments >= 800 and "code" not in project.corpus.cells(0)
    assert all(code.definition for code in project.codebook.active)
    assert project.retrain().accuracy and project.undo() is None


def test_configure_changes_and_prints_settings(make_project):
    folder = make_project().store.folder
    result = run("configure", folder, "--target", "85%", "--order", "FILE", "--show", "ID")
    assert "target         0.85" in result.stdout and "budget         150" in result.stdout
    settings = Project.open(folder).settings
    assert (settings.order, settings.show) == ("file", ("id",))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["code", "{}/batches"], "not a project"),
        (["code", "{}/missing.csv"], "There is no"),
        (["code", "{}"], "needs a terminal"),
        (["configure", "{}", "--target", "high"], "percentage"),
        (["configure", "{}", "--learner", "gpt"], "bmc-c2"),
        (["configure", "{}", "--show", "nope"], "no column"),
        (["share", "{}", "no-such-group"], "no group"),
    ],
)
def test_a_mistake_gets_one_sentence(make_project, arguments, cause):
    folder = make_project().store.folder
    result = run(*(argument.format(folder) for argument in arguments))
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr


def test_a_bug_is_reported_without_its_message(make_project, monkeypatch):
    folder = make_project().store.folder
    monkeypatch.setattr(Project, "configure", lambda *_, **__: int("a participant's words"))
    result = run("configure", folder, "--multi")
    assert "ValueError" in result.stderr and "participant" not in result.stderr
