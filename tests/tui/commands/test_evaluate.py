import csv
import json
from statistics import fmean, stdev

import pytest
from click.testing import CliRunner
from scipy.stats import ttest_rel

from codelearner.tui.commands import main

FORMULAS = {"exponential", "power", "log-inverse"}


@pytest.fixture
def evaluate(survey, write_csv):
    def run(*arguments, rows=None):
        source = write_csv([("answer", "code"), *(rows or survey(150))])
        command = ["evaluate", source, "--label", "code", "--encoder", "off", *arguments]
        return CliRunner().invoke(main, list(map(str, command)), env={"COLUMNS": "80"})

    return run


def test_json_and_the_single_scores_tell_one_story(evaluate, tmp_path):
    out = tmp_path / "scores.csv"
    learners = "--learner", "bmc-w0", "--learner", "BMC-C2"
    result = evaluate(*learners, "--max", 100, "--step", 10, "--reps", 6, "--json", "--scores", out)
    found = json.loads(result.stdout)
    first, second = found["learners"]
    assert (found["curve"], found["mse"]) == (first["curve"], first["mse"])
    assert [point["size"] for point in found["curve"]] == list(range(0, 101, 10))
    assert {key: set(mse) for key, mse in found["mse"].items()} == dict.fromkeys(
        ["50/50", "25/75"], FORMULAS
    )

    rows = list(csv.DictReader(out.read_text().splitlines()))
    assert len(rows) == 2 * 11 * 6
    words, characters = (
        [float(row["accuracy"]) for row in rows if (row["learner"], row["size"]) == (name, "100")]
        for name in ("bmc-w0", "bmc-c2")
    )
    assert first["curve"][-1] == pytest.approx(
        {"size": 100, "mean": fmean(words), "sd": stdev(words)}
    )
    assert fmean(words) > found["commonest"] + 15
    gain = second["gain"]["low"], second["gain"]["high"]
    assert gain == pytest.approx(
        tuple(ttest_rel(characters, words).confidence_interval()), abs=1e-4
    )


def test_the_text_draws_the_curve_within_80_columns(evaluate):
    printed = evaluate("--learner", "bmc-c2", "--learner", "tap", "--reps", 2).stdout
    assert printed.isascii()
    assert max(map(len, printed.splitlines())) <= 80
    drawing = "".join(line[4:] for line in printed.splitlines() if line[3:4] == "|")
    assert set("*.EPL") <= set(drawing)
    assert "gain on bmc-c2" in printed


def test_a_fit_without_enough_sizes_is_reported_as_failed(evaluate):
    asked = "--learner", "bmc-c2", "--max", 80, "--step", 20, "--reps", 1
    assert "The 25/75 fits failed" in evaluate(*asked).stdout
    mse = json.loads(evaluate(*asked, "--json").stdout)["mse"]
    assert mse["25/75"] == dict.fromkeys(FORMULAS)
    assert all(mse["50/50"].values())


@pytest.mark.parametrize("learner", ["auto", "bmc-w1", "svm-isa", "tap-r1.1"])
def test_several_codes_a_segment_are_scored_as_sets(evaluate, learner):
    pairs = [("cold room", "venue"), ("late start", "timing"), ("funny tutor", "tutor")]
    rows = [(f"{a} and {b}", f"{x};{y}") for a, x in pairs for b, y in pairs] * 12
    asked = "--learner", learner, "--max", 80, "--step", 80, "--reps", 2, "--json"
    found = json.loads(evaluate(*asked, rows=rows).stdout)
    assert found["multi"]
    # One code a segment could score 78 at most.
    assert found["curve"][-1]["mean"] > 82


def test_mistakes_are_named_before_any_work(evaluate, tmp_path):
    (tmp_path / "taken.csv").write_text("mine")
    for arguments, cause in [
        (("--learner", "forest"), "bmc-c2"),
        (("--max", 150), "lower --max"),
        (("--scores", tmp_path / "taken.csv"), "--overwrite"),
        (("--scores", tmp_path / "answers.csv", "--overwrite"), "source file"),
    ]:
        result = evaluate(*arguments)
        assert (result.exit_code, result.stdout) == (1, "")
        assert cause in result.stderr
    assert (tmp_path / "taken.csv").read_text() == "mine"
