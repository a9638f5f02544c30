import json

import pytest
from click.testing import CliRunner

from codelearner.tui.commands import main


@pytest.fixture
def report(make_project):
    project = make_project(coded=40)
    project.rename_code("venue", "[/b]caf\N{LATIN SMALL LETTER E WITH ACUTE}\x1b[31m")

    def run(*arguments):
        command = ["report", str(project.store.folder), *map(str, arguments)]
        return CliRunner().invoke(main, command, env={"COLUMNS": "80"})

    return run


def test_it_prints_plain_text_that_fits_a_terminal(report):
    printed = report().stdout
    assert max(map(len, printed.splitlines())) <= 80
    assert "[/b]caf" in printed
    assert "\x1b" not in printed


def test_json_goes_to_standard_output_alone(report):
    document = json.loads(report("--json", "--by", "id").stdout)
    assert (document["by"], len(document["groups"])) == ("id", 300)


@pytest.mark.parametrize(
    ("name", "opening"), [("a.HTML", "<!DOCTYPE"), ("a.md", "# Coding"), ("a.json", "{")]
)
def test_the_format_follows_the_extension(report, tmp_path, name, opening):
    assert report(tmp_path / name).stdout == ""
    assert (tmp_path / name).read_text("utf-8").startswith(opening)


def test_a_file_is_replaced_only_when_asked_and_only_by_a_whole_report(report, tmp_path):
    out = tmp_path / "notes.md"
    out.write_text("mine")
    assert "--overwrite" in report(out).stderr
    assert report(out, "--overwrite", "--by", "nothing").exit_code == 1
    assert out.read_text() == "mine"
    assert report(out, "--overwrite").exit_code == 0
    assert out.read_text("utf-8").startswith("# Coding report")


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [(["a.pdf"], ".html"), (["a.md", "--json"], "--json"), (["no/a.md"], "no folder")],
)
def test_a_bad_destination_names_its_mend(report, tmp_path, arguments, mend):
    result = report(tmp_path / arguments[0], *arguments[1:])
    assert (result.exit_code, mend in result.stderr) == (1, True)
