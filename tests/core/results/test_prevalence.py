from collections import Counter

import numpy as np
import pytest

from codelearner.core.errors import CodeLearnerError
from codelearner.core.results.grouping import MOST_GROUPS, groups_by
from codelearner.core.results.prevalence import Census, prevalence


def true_shares(gold):
    return {name: count / len(gold) for name, count in Counter(gold).items()}


def assert_holds(found, gold):
    """One 95% interval in twenty misses, so each is allowed to miss by a little."""
    for name, share in true_shares(gold).items():
        value, low, high = vars(found[name]).values()
        assert low <= value <= high
        assert low - 0.3 * (high - low) <= share <= high + 0.3 * (high - low)
    assert sum(estimate.value for estimate in found.values()) == pytest.approx(1)


def census(project):
    machine = project.trained().machine
    return Census(machine, machine.corpus, machine.snapshot)


def test_the_intervals_hold_the_truth_and_beat_the_labels_alone(make_project):
    project = make_project(size=2000, coded=150)
    found = project.prevalence()
    assert_holds(found, project.gold)
    assert found["timing"].high - found["timing"].low < 0.8 * 2 * 1.96 * (0.25 / 150) ** 0.5


def test_labels_given_since_the_retrain_are_counted_and_at_the_end_exactly(make_project):
    project = make_project(size=80, coded=30)
    machine = project.trained().machine
    for count in (30, 20):
        for _ in range(count):
            row = project.next_segment().row
            project.label(row, project.gold[row])
        found = prevalence(machine, project.corpus, project.snapshot())
        assert_holds(found, project.gold)
    assert all(estimate.low == estimate.high for estimate in found.values())


def test_a_skipped_segment_may_have_any_code(make_project):
    project = make_project(size=50, coded=45)
    while segment := project.next_segment():
        project.skip(segment.row)
    found = project.prevalence()
    assert_holds(found, project.gold)
    assert [e.high - e.low for e in found.values()] == pytest.approx([0.1] * 3)


def test_labels_that_are_not_checks_bound_the_shares_and_no_more(make_project):
    project = make_project(size=100)
    assert all((e.low, e.high) == (0, 1) for e in project.prevalence().values())
    project.label_all([row for row in range(100) if project.gold[row] == "venue"][:20], "venue")
    project.retrain()
    found = project.prevalence()
    assert (found["venue"].low, found["venue"].high) == pytest.approx((0.2, 1))
    assert (found["tutor"].low, found["tutor"].high) == pytest.approx((0, 0.8))


def test_a_code_with_no_check_is_rare_and_not_absent(make_project):
    project = make_project(size=1000, coded=100, codes=["timing", "venue", "tutor", "fees"])
    found = project.prevalence()["fees"]
    assert found.low == 0
    assert 0.015 < found.high < 0.05


def test_retired_and_merged_codes_keep_their_labels(make_project):
    project = make_project(coded=100)
    before = project.trained().machine
    project.add_code("unused")
    for name in ("tutor", "unused"):
        project.retire_code(name)
    project.merge_code("venue", "timing")
    gold = [name.replace("venue", "timing") for name in project.gold]
    for machine in (before, project.trained().machine):
        found = prevalence(machine, project.corpus, project.snapshot())
        assert list(found) == ["timing", "tutor"]
        assert_holds(found, gold)


def test_several_codes_a_segment_add_up_to_more_than_one(make_project):
    project = make_project(multi=True)
    for _ in range(100):
        row = project.next_segment().row
        project.label(row, *{project.gold[row], "tutor"})
    found = project.prevalence()
    assert found["tutor"].high == pytest.approx(1)
    assert found["timing"].low < true_shares(project.gold)["timing"] < found["timing"].high


def test_the_first_wave_does_not_vouch_for_a_second(make_project, write_csv):
    project = make_project(coded=150)
    before = project.trained().machine
    second = [("id", "answer"), *((n, f"so very late {n}") for n in range(300))]
    project.add(write_csv(second, "second.csv"), text="answer")
    project.gold += ["venue"] * 300
    assert_holds(prevalence(before, project.corpus, project.snapshot()), project.gold)
    for _ in range(150):
        row = project.next_segment().row
        project.label(row, project.gold[row])
    project.retrain()
    found = project.prevalence()
    assert_holds(found, project.gold)
    assert found["venue"].high - found["venue"].low < 0.1


def test_small_groups_get_wide_intervals(make_project):
    project = make_project(size=600, coded=120)
    counts, gold, widths = census(project), np.array(project.gold), []
    for size in (3, 25, 400):
        found = counts.shares(np.arange(600) < size)
        assert found.segments == size
        assert_holds(found.shares, gold[:size])
        widths.append(found.shares["timing"].high - found.shares["timing"].low)
    assert widths == sorted(widths, reverse=True)


def test_groups_ignore_case_and_blank_rows_and_sort_by_number(make_corpus):
    weeks = ["Week 10", "week 2", "", "WEEK  2 ", "week 7"]
    grouping = groups_by(make_corpus(["a", "b", "c", "d", " "], weeks), "Group")
    assert (grouping.column, grouping.names) == ("group", ["week 2", "Week 10", "(blank)"])
    assert grouping.places.tolist() == [1, 0, 2, 0, -1]


@pytest.mark.parametrize(
    ("column", "cause"), [("text", "never quotes"), ("group", "fewer groups"), ("age", "--by")]
)
def test_a_column_that_makes_no_table_is_refused(make_corpus, column, cause):
    values = [str(number) for number in range(MOST_GROUPS + 1)]
    with pytest.raises(CodeLearnerError, match=cause):
        groups_by(make_corpus(values, values), column)
