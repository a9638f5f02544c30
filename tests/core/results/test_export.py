import csv
import json
import shutil
from unittest.mock import Mock

import pytest

from codelearner.core import Project
from codelearner.core.corpus.read import read
from codelearner.core.errors import CodeLearnerError
from codelearner.core.results.export import ExportOptions, export
from codelearner.core.results.writers import FORMATS

ADDED = ["code", "code_source", "code_confidence", "coder", "memo", "flag", "unfamiliar"]


def records(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "coded.csv"


@pytest.fixture
def small(tmp_path, write_csv):
    texts = ["cold room", "", "- too long", "no idea", "skip me", "a cold cold room", "long day"]
    source = write_csv([("id", "answer"), *((f"00{n}", text) for n, text in enumerate(texts))])
    options = {"codes": ["venue", "timing"], "multi": True, "encoder": "off", "coder": "ann"}
    project = Project.create(tmp_path / "small", source, text="answer", **options)
    project.label(0, "venue")
    project.label(2, "timing", "venue")
    project.label(3)
    project.skip(4)
    project.memo(0, "=check")
    project.flag(5)
    return project


def test_every_row_and_column_is_written_without_training(small, out):
    trained = Mock()
    summary = export(small.store, trained, out, ExportOptions(indicators=True))
    assert not trained.called
    assert list(records(out)[0]) == ["id", "answer", *ADDED, "code.venue", "code.timing"]
    assert [list(record.values()) for record in records(out)][:6] == [
        ["000", "cold room", "venue", "human", "", "ann", "'=check", "", "", "1", "0"],
        ["001", "", *[""] * 9],
        ["002", "'- too long", "venue;timing", "human", "", "ann", "", "", "", "1", "1"],
        ["003", "no idea", "", "human", "", "ann", "", "", "", "0", "0"],
        ["004", "skip me", *[""] * 9],
        ["005", "a cold cold room", "", "", "", "", "", "1", "", "", ""],
    ]
    assert "3 coded by hand, 2 uncoded, 1 skipped, 1 blank" in summary.message
    assert "--machine" in summary.message


def test_the_machine_leaves_blank_and_skipped_rows(small, out):
    summary = small.export(out, machine=True)
    sources = [record["code_source"] for record in records(out)]
    assert sources == ["human", "", "human", "human", "", "machine", "machine"]
    assert (summary.human, summary.machine) == (3, 2)
    assert "accuracy is unknown" in summary.message


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("label", ["code", "code.*"])
def test_an_export_comes_back_with_its_human_labels_only(small, tmp_path, suffix, label):
    first = tmp_path / f"first{suffix}"
    small.export(first, machine=True, indicators=True)
    again = Project.create(tmp_path / "again", first, text="answer", label=label, multi=True)
    assert {r: set(n) for r, n in again.labels().items()} == {
        0: {"venue"},
        2: {"venue", "timing"},
        3: set(),
    }
    assert again.corpus.segment(2).text == "- too long"
    assert "machine codes: 2" in again.receipt.message


def test_added_columns_are_numbered_and_still_come_back(small, out, tmp_path):
    small.export(out)
    again = Project.create(tmp_path / "again", out, text="answer", codes=["new"], encoder="off")
    again.label(6, "new")
    again.export(tmp_path / "second.csv", machine=True)
    assert list(records(tmp_path / "second.csv")[0])[2:] == [*ADDED, *(f"{n}_2" for n in ADDED)]
    third = Project.create(
        tmp_path / "third", tmp_path / "second.csv", text="answer", label="code_2"
    )
    assert third.labels() == {6: ("new",)}


def test_an_export_added_to_its_project_makes_no_second_coder(small, out):
    small.export(out)
    project = Project.open(small.store.folder, "bob")
    assert project.add(out, label="code").labels == 0
    assert (project.ledger.coders, len(project.corpus)) == (["ann"], 7)


def test_batches_share_their_columns(small, write_csv, tmp_path):
    small.add(write_csv([("coder", "Answer"), ("x", "noisy")], "wave.csv"))
    small.export(tmp_path / "all.jsonl")
    last = json.loads((tmp_path / "all.jsonl").read_text().splitlines()[-1])
    assert list(last)[:7] == ["id", "answer", "coder", *ADDED[:3], "coder_2"]
    assert (last["answer"], last["batch"], last["code_confidence"]) == ("noisy", "wave.csv", None)


def test_the_verdict_decides_on_machine_codes(make_project, out):
    project = make_project(coded=120, target=0.99)
    assert project.export(out).machine == 0
    trained = Mock()
    message = export(project.store, trained, out, ExportOptions(overwrite=True)).message
    assert not trained.called
    assert f"{project.status().accuracy.value:.0%}" in message
    project.configure(target=0.3)
    assert project.export(out, overwrite=True, human_only=True).machine == 0
    summary = project.export(out, overwrite=True)
    assert (summary.machine, "'stop'" in summary.message) == (180, True)
    written = {n: (r["code"],) for n, r in enumerate(records(out)) if r["code_source"] == "machine"}
    assert written == project.machine_codes()


def test_unsure_machine_codes_can_be_left_out(make_project, out):
    project = make_project(coded=60)
    project.export(out, machine=True)
    confidences = sorted(float(r["code_confidence"]) for r in records(out) if r["code_confidence"])
    least = confidences[120]
    summary = project.export(out, machine=True, overwrite=True, min_confidence=least)
    kept = [float(r["code_confidence"]) for r in records(out) if r["code_source"] == "machine"]
    assert sorted(kept) == [confidence for confidence in confidences if confidence >= least]
    assert f"{240 - len(kept)} uncoded" in summary.message


def test_machine_codes_need_labels(make_project, out):
    assert "nothing to learn from" in make_project().export(out, machine=True).message


def test_what_is_never_written_over(small, tmp_path, out):
    source = tmp_path / "answers.csv"
    moved = shutil.copy(source, tmp_path / "moved.csv")
    source.write_text("edited since")
    (tmp_path / "link.csv").symlink_to(source)
    journal, copy = (
        small.store.folder / name for name in ("journal.jsonl", "batches/0/rows.jsonl")
    )
    for path in (source, moved, tmp_path / "link.csv", journal, copy):
        before = path.read_bytes()
        with pytest.raises(CodeLearnerError, match=r"source file|own files"):
            small.export(path, overwrite=True)
        assert path.read_bytes() == before
    out.write_text("mine")
    for path, message in (
        (out, "--overwrite"),
        (out.with_suffix(".sav"), "format"),
        (out / "a.csv", "no folder"),
    ):
        with pytest.raises(CodeLearnerError, match=message):
            small.export(path)
    small.export(out, overwrite=True)
    assert len(list(read([out]).rows)) == 7
