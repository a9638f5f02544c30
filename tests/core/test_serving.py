from itertools import islice

import pytest

from codelearner.core import CodeLearnerError, Project
from codelearner.core.serving import shuffled
from codelearner.core.store.events import Draw


def play(project, count, code="venue"):
    served = []
    for _ in range(count):
        served.append(project.sitting.current())
        project.label(served[-1].row, code)
    return served


def test_the_shuffle_is_a_permutation_that_new_rows_do_not_disturb():
    small, large = list(shuffled(9000, 3)), list(shuffled(20000, 3))
    assert sorted(small) == list(range(9000)) != small
    assert [row for row in large if row < 9000] == small
    assert small != list(shuffled(9000, 4))


def test_in_random_order_every_label_is_a_check_and_blanks_are_never_served(tmp_path, write_csv):
    source = write_csv([("id", "answer"), (0, "a"), (1, " "), (2, "b"), (3, ""), (4, "c")])
    project = Project.create(tmp_path / "p", source, text="answer", codes=["venue"])
    assert sorted(serving.row for serving in play(project, 3)) == [0, 2, 4]
    assert project.next_segment() is None
    assert project.snapshot().checks.all()
    with pytest.raises(CodeLearnerError, match="blank"):
        project.label(1, "venue")


def test_uncertainty_order_follows_the_ranking_with_one_check_in_four(make_project):
    project = make_project(order="uncertainty")
    assert all(serving.check for serving in play(project, 8))
    ranking = list(islice(shuffled(300, 0), 100, 120))
    project.sitting.server.rank(ranking)
    served = play(project, 8)
    assert [serving.check for serving in served] == [False, False, False, True] * 2
    assert [serving.row for serving in served if not serving.check] == ranking[:6]


def test_file_order_reads_on_between_blocks_of_checks(make_project):
    served = play(make_project(order="file"), 40)
    assert [serving.check for serving in served] == ([False] * 15 + [True] * 5) * 2
    read = [serving.row for serving in served if not serving.check]
    assert read[:15] == list(range(15)) and read == sorted(read)


def test_a_suggestion_is_never_offered_on_a_check_and_a_seen_one_spoils_it(make_project):
    project = make_project(suggestions=True)
    assert [(s.suggest, s.check) for s in play(project, 4)] == [(True, False)] * 3 + [(False, True)]
    row = project.next_segment().row
    project.sitting.hinted(row)
    project.configure(suggestions=False)
    assert play(project, 1)[0].row == row
    assert not project.ledger.decisions[row].check


def test_undo_brings_segments_back_in_order_and_as_they_were_drawn(make_project):
    project = make_project(order="uncertainty")
    project.sitting.server.rank(range(50))
    served = play(project, 5)
    project.sitting.server.rank(range(100, 150))
    for _ in range(5):
        project.undo()
    assert project.undo() is None
    assert play(project, 5) == served


def test_a_label_on_a_row_that_was_not_served_is_a_search(make_project):
    project = make_project()
    row = (project.next_segment().row + 1) % 300
    project.label(row, "venue")
    decision = project.ledger.decisions[row]
    assert (decision.draw, decision.check) == (Draw.SEARCH, False)


def test_a_review_changes_the_label_but_not_the_check(make_project):
    project = make_project()
    slip, mended = (serving.row for serving in play(project, 2))
    project.sitting.visit([slip], Draw.REVIEW)
    project.label(slip, "tutor")
    project.label(mended, "tutor")
    snapshot = project.snapshot()
    assert snapshot.labels.argmax(1).tolist() == [2, 2]
    assert snapshot.blind.argmax(1).tolist() == [1, 2]


def test_a_split_queues_its_segments_and_is_undone_whole(make_project):
    project = make_project()
    rows = [serving.row for serving in play(project, 3)]
    project.split_code("venue", "room", "food")
    assert [serving.row for serving in play(project, 3, "food")] == rows
    assert project.sitting.current().draw == Draw.RANDOM
    for _ in range(4):
        project.undo()
    assert set(project.labels().values()) == {("venue",)}
    assert project.sitting.current().draw == Draw.RANDOM


def test_a_second_coder_overlaps_and_changes_nothing_until_it_is_settled(make_project):
    first = make_project()
    rows = {serving.row for serving in play(first, 6)}
    second = Project.open(first.store.folder, "second")
    assert {serving.row for serving in play(second, 6, "tutor")} == rows
    assert set(first.labels().values()) == {("venue",)}
    passed = second.next_segment().row
    second.skip(passed)
    assert first.next_segment().row == passed
    first.label(299, "venue")
    assert play(second, 1)[0].row == 299
    second.sitting.visit([min(rows)], Draw.SETTLE)
    second.label(min(rows), "timing")
    assert first.labels()[min(rows)] == ("timing",)


def test_the_first_batch_does_not_vouch_for_a_second(make_project, write_csv, survey):
    project = make_project(size=600, coded=100)
    project.add(write_csv([["answer"], *([text] for text, _ in survey(600, 1))], "wave.csv"))
    assert project.snapshot().checks.sum() <= 2
    assert all(serving.row >= 600 for serving in play(project, 60))
    snapshot = project.snapshot()
    assert snapshot.checks[100:].all() and 55 <= snapshot.checks[:100].sum() <= 65


def test_several_codes_need_multi_and_cannot_be_switched_away(make_project):
    project = make_project()
    with pytest.raises(CodeLearnerError, match="one code"):
        project.label(0, "venue", "tutor")
    project.configure(multi=True)
    project.label(0, "tutor", "venue")
    project.label(1)
    assert project.labels() == {0: ("venue", "tutor"), 1: ()}
    with pytest.raises(CodeLearnerError, match="Row 0"):
        project.configure(multi=False)
