import grp
import json
import os
import shutil

import pytest

from codelearner.core import CodeLearnerError, Project


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_project_is_private_and_can_be_moved(make_project, tmp_path):
    project = make_project(coded=5)
    assert project.store.folder.stat().st_mode & 0o777 == 0o700
    labels, row = project.labels(), project.next_segment().row
    moved = Project.open(shutil.move(project.store.folder, tmp_path / "moved"))
    assert (moved.labels(), moved.next_segment().row) == (labels, row)


def test_sharing_opens_every_file_to_the_group_and_later_ones_too(make_project):
    project = make_project(coded=5)
    project.store.share(grp.getgrgid(os.getgid()).gr_name)
    project.label(project.next_segment().row, "venue")
    project.retrain()
    modes = {path.stat().st_mode & 0o067 for path in project.store.folder.rglob("*")}
    assert modes == {0o060}
    with pytest.raises(CodeLearnerError, match="no group"):
        project.store.share("no-such-group")


def test_a_newer_format_is_refused_untouched(make_project):
    folder = make_project(coded=2).store.folder
    (folder / "project.json").write_text(json.dumps({"format": 2}))
    before = contents(folder)
    with pytest.raises(CodeLearnerError, match="newer"):
        Project.open(folder)
    assert contents(folder) == before


@pytest.mark.parametrize(
    "garbage",
    [
        b"{not json",
        b"\0" * 30,
        b"[1]",
        b'{"id":"x","at":1,"coder":"c","action":"skip","skips":[9999]}',
        b'"\xff"',
        b'{"id":"x","at":1,"coder":"c","action":"l","labels":[[0,[7]]]}',
        b'{"id":"x","at":"noon","coder":"c","action":"l","skips":[0]}',
        b'{"id":"x","at":1,"coder":"c","action":"l","labels":[[9999,[]]]}',
    ],
)
def test_a_damaged_line_is_reported_and_the_rest_is_read(make_project, garbage):
    project = make_project(coded=5)
    journal, expected = project.store.folder / "journal.jsonl", project.labels()
    lines = journal.read_bytes().split(b"\n")
    del expected[json.loads(lines[2])["labels"][0][0]]
    journal.write_bytes(b"\n".join([*lines[:2], garbage, *lines[3:]]))
    reopened = Project.open(project.store.folder)
    assert "damaged at line 3" in reopened.damage
    assert reopened.labels() == expected


def test_labels_outlive_the_line_that_named_their_codes(make_project):
    project = make_project(coded=30)
    project.rename_code("venue", "place")
    journal = project.store.folder / "journal.jsonl"
    journal.write_bytes(b"#" + journal.read_bytes())
    labels = Project.open(project.store.folder).labels()
    assert labels.keys() == project.labels().keys()
    assert len(set(labels.values())) == 3
    assert ("place",) in labels.values()


def test_nothing_is_overwritten_or_half_made(make_project, write_csv, tmp_path):
    folder, source = make_project(coded=1).store.folder, write_csv([["answer"], ["fine"]], "b.csv")
    before = contents(tmp_path)
    with pytest.raises(CodeLearnerError, match="already exists"):
        Project.create(folder, source, text="answer")
    with pytest.raises(CodeLearnerError, match="nope"):
        Project.create(tmp_path / "new", source, text="nope")
    with pytest.raises(CodeLearnerError, match="target"):
        Project.create(tmp_path / "new", source, text="answer", target=80)
    with pytest.raises(CodeLearnerError, match="not a project"):
        Project.open(tmp_path)
    assert contents(tmp_path) == before
    assert not [path for path in tmp_path.iterdir() if "new" in path.name]


def test_a_corrupt_status_cache_is_rebuilt(make_project):
    project = make_project(coded=40)
    accuracy, cache = project.retrain().accuracy, project.store.folder / "cache" / "status.jsonl"
    cache.write_bytes(cache.read_bytes().replace(b"0.", b"9."))
    assert Project.open(project.store.folder).status().accuracy == accuracy
