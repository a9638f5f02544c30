import json

import pytest
from click.testing import CliRunner

from codelearner.core import Project
from codelearner.tui.commands import main


@pytest.fixture
def simulate(write_csv):
    def run(rows, *arguments):
        source = write_csv([("answer", "code"), *rows])
        command = ["simulate", source, "--label", "code", "--encoder", "off", *arguments]
        result = CliRunner().invoke(main, list(map(str, command)), env={"COLUMNS": "80"})
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    return run


def test_it_says_what_a_project_coded_the_same_way_says(simulate, survey, tmp_path):
    pairs = survey(200)
    found = simulate(pairs, "--budget", 50, "--learner", "bmc-w0", "--json")
    assert [look["coded"] for look in found["looks"]] == [20, 40, 50]
    assert found["looks"][0]["verdict"] == "too early"

    options = {"text": "answer", "learner": "bmc-w0", "encoder": "off", "budget": 50}
    codes = sorted({code for _, code in pairs})
    with Project.create(tmp_path / "p", tmp_path / "answers.csv", codes=codes, **options) as real:
        for _ in range(50):
            row = real.next_segment().row
            real.label(row, pairs[row][1])
        status = real.retrain()
        right = [names == (pairs[row][1],) for row, names in real.machine_codes().items()]
    last = found["looks"][-1]
    assert last["accuracy"] == pytest.approx(vars(status.accuracy))
    assert last["true_accuracy"] == pytest.approx(sum(right) / 150)


@pytest.mark.parametrize("order", ["uncertainty", "file"])
def test_unlabelled_rows_are_passed_over_and_some_are_left_to_test(simulate, survey, order):
    pairs = [(text, code * (index % 2)) for index, (text, code) in enumerate(survey(100))]
    pairs[1] = ("late and cold", "timing;venue")
    found = simulate(pairs, "--order", order, "--budget", 500, "--json")
    assert (found["segments"], found["multi"], found["looks"][-1]["coded"]) == (50, True, 40)


def test_the_text_judges_the_verdict_within_80_columns(simulate, survey):
    printed = simulate(survey(400), "--target", 55, "--retrain-every", 50, "--learner", "bmc-w0")
    assert printed.isascii()
    assert max(map(len, printed.splitlines())) <= 80
    assert "came to stop at" in printed
    assert "rightly" in printed
    assert " took" in printed
