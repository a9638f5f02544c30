"""init, add, export, apply and codebook, as a user types them."""

import shlex

import pytest
from click.testing import CliRunner

from codelearner.core import Project
from codelearner.tui.commands import main


@pytest.fixture
def run(tmp_path, monkeypatch, survey, write_csv):
    monkeypatch.chdir(tmp_path)
    rows = [(n, text, code if n < 40 else "") for n, (text, code) in enumerate(survey(80))]
    write_csv([("id", "answer", "topic"), *rows])

    def invoke(line, exit_code=0):
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result

    return invoke


def test_init_takes_the_settings_and_says_what_it_read(run, tmp_path):
    (tmp_path / "book.txt").write_text("Venue: The place\n")
    result = run(
        "init p answers.csv --codes 'a, b' --codebook book.txt --target 70 --seed 3 --coder ann"
    )
    assert (result.stdout, "text: 'answer'" in result.stderr) == ("", True)
    project = Project.open("p")
    assert (project.settings.target, project.settings.seed, project.coder) == (0.7, 3, "ann")
    assert [code.name for code in project.codebook.codes] == ["a", "b", "Venue"]
    assert "already exists" in run("init p answers.csv", 1).stderr


def test_init_switches_on_multi_unless_told_not_to(run, write_csv):
    write_csv([("text", "code"), ("x", "a"), ("y", "a;b")], "multi.csv")
    assert "--multi" in run("init p multi.csv --label code --no-multi", 1).stderr
    run("init p multi.csv --label code")
    assert Project.open("p").settings.multi


def test_escape_sequences_in_a_file_show_as_text(run, write_csv):
    write_csv([("text",), ("\x1b[2J[/b]\a",)], "odd.csv")
    assert "\\x1b[2J[/b]" in run("init p odd.csv").stderr


def test_from_a_file_to_coded_files(run, tmp_path, write_csv):
    run("init p answers.csv --label topic --random-labels --encoder off")
    assert "40 labelled rows" in run("add p answers.csv --label topic --coder bob").stderr
    write_csv([("answer",), ("the room was cold",)], "wave.csv")
    assert "1 segment to code" in run("add p wave.csv").stderr
    assert "41 by machine" in run("export p out.tsv --machine").stderr
    assert "--overwrite" in run("export p out.tsv", 1).stderr
    run("apply p wave.csv out.csv --exact --min-confidence 1%")
    assert (
        (tmp_path / "out.csv")
        .read_text()
        .splitlines()[1]
        .startswith("the room was cold,venue,machine,")
    )


def test_codebook_lists_saves_and_loads(run):
    run("init p answers.csv --label topic --codes timing")
    assert run("codebook p").stdout.startswith("1 timing (")
    run("codebook p --save book.qdc")
    assert "source file" in run("codebook p --save answers.csv --overwrite", 1).stderr
    run("init q answers.csv --codes venue")
    assert "3 codes from book.qdc: 2 new" in run("codebook q --load book.qdc").stderr
