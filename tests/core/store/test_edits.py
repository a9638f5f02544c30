import pytest

from codelearner.core import CodeLearnerError, Project
from codelearner.core.store.edits import NewCode


def keys(project):
    return {code.name: code.key for code in project.codebook.active}


def test_a_code_keeps_its_key_and_a_freed_key_is_not_reused_at_once(make_project):
    project = make_project()
    project.merge_code("timing", "tutor")
    project.add_code("admin")
    assert keys(project) == {"venue": "2", "tutor": "3", "admin": "4"}


def test_rekeying_swaps(make_project):
    project = make_project()
    project.rekey_code("timing", "3")
    assert keys(project) == {"timing": "3", "venue": "2", "tutor": "1"}


def test_a_large_scheme_leaves_the_letters_for_searching(make_project):
    project = make_project(codes=[f"code {n}" for n in range(77)])
    project.add_code("one more")
    assert "".join(keys(project).values()) == "123456789"


def test_loading_fills_in_parents_and_definitions_as_one_action(make_project):
    project = make_project()
    project.load_codes([NewCode(" VENUE ", "the room", parent="setting")])
    outline = [(depth, code.name, code.definition) for depth, code in project.codebook.outline()]
    assert outline[2:] == [(0, "setting", ""), (1, "venue", "the room")]
    project.undo()
    assert [code.name for code in project.codebook.codes] == ["timing", "venue", "tutor"]


def test_a_retired_code_keeps_its_labels_but_takes_no_more(make_project):
    project = make_project()
    project.label(0, "venue")
    project.retire_code("venue")
    assert project.labels() == {0: ("venue",)}
    assert not project.snapshot().labels.any()
    with pytest.raises(CodeLearnerError, match="retired"):
        project.label(1, "venue")


def test_an_undo_cannot_leave_two_codes_with_one_name(make_project):
    project = make_project()
    project.rename_code("venue", "place")
    Project.open(project.store.folder, "second").add_code("venue")
    project.undo()
    assert len({code.name for code in project.codebook.codes}) == 4


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda p: p.add_code("Venue "), "already"),
        (lambda p: p.add_code("a;b"), "separates"),
        (lambda p: p.add_code(" "), "name"),
        (lambda p: p.rekey_code("venue", "Q"), "cannot be a key"),
        (lambda p: p.merge_code("venue", "venue"), "itself"),
        (lambda p: p.group_code("timing", "venue"), "child"),
        (lambda p: p.split_code("venue", "room"), "two"),
        (lambda p: p.label(0, "vnue"), "did you mean 'venue'"),
    ],
)
def test_refusals_name_the_cause_and_change_nothing(make_project, change, cause):
    project = make_project()
    project.group_code("venue", "timing")
    stamp = project.store.stamp()
    with pytest.raises(CodeLearnerError, match=cause):
        change(project)
    assert project.store.stamp() == stamp
