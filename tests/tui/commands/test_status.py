import json
import subprocess
import sys

from click.testing import CliRunner

from codelearner.tui.commands import main


def run(*arguments):
    return CliRunner().invoke(main, ["status", *map(str, arguments)])


def test_json_gives_the_figures_of_the_api(make_project):
    project = make_project(coded=80, target=1.0)
    found, status = json.loads(run(project.store.folder, "--json").stdout), project.retrain()
    assert (found["segments"], found["coded"]) == (300, 80)
    assert found["accuracy"] == vars(status.accuracy)
    assert found["verdict"] == status.plan().verdict
    assert found["remaining"]["high"] is None


def test_a_new_project_is_too_early_and_a_new_label_is_seen(make_project):
    project = make_project()
    found = json.loads(run(project.store.folder, "--json").stdout)
    assert (found["accuracy"], found["remaining"], found["verdict"]) == (None, None, "too early")
    project.label(project.next_segment().row, "venue")
    assert "TOO EARLY  29 more labels" in run(project.store.folder).stdout


def test_a_folder_that_is_no_project_gets_one_sentence(tmp_path):
    result = run(tmp_path)
    assert result.exit_code == 1
    assert "is not a project" in result.stderr


def test_an_up_to_date_project_is_shown_through_a_pipe_without_the_heavy_libraries(make_project):
    project = make_project(coded=60)
    project.retrain()
    command = [sys.executable, "-X", "importtime", "-m", "codelearner.tui", "status"]
    done = subprocess.run([*command, project.store.folder], capture_output=True, text=True)
    assert "Accuracy now" in done.stdout
    assert "\x1b" not in done.stdout
    assert not [name for name in ("scipy", "sklearn", "textual") if f" {name}\n" in done.stderr]
