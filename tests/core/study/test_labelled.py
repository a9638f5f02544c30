import pytest

from codelearner.core.errors import CodeLearnerError
from codelearner.core.importing import Source
from codelearner.core.study.labelled import open_labelled


@pytest.fixture
def opened(write_csv):
    def run(labels):
        rows = [(f"answer number {index}", label) for index, label in enumerate(labels)]
        source = write_csv([("answer", "code"), *rows])
        return open_labelled(Source.of(source, text="answer", label="code"))

    return run


def test_the_rates_leave_out_rows_without_a_label(opened):
    with opened(["", *"aaaaabbbcc", ""]) as file:
        assert (file.multi, file.unlabelled.tolist()) == (False, [0, 11])
        assert file.commonest_rate() == pytest.approx(0.5)
        assert file.chance_rate() == pytest.approx(0.25 + 0.09 + 0.04)


def test_the_rates_with_several_codes_a_segment(opened):
    # {a} against {a, b} scores 2/3, and half of all pairs are such.
    with opened(["a", "a;b"] * 5) as file:
        assert file.multi
        assert file.commonest_rate() == pytest.approx(5 / 6)
        assert file.chance_rate() == pytest.approx(5 / 6, abs=0.005)


@pytest.mark.parametrize(
    ("labels", "cause"),
    [("abab", "Only 4"), ("a" * 12, "same code"), (range(1001), "1,001 different")],
)
def test_a_file_that_cannot_be_studied_is_refused(opened, labels, cause):
    with pytest.raises(CodeLearnerError, match=cause), opened(labels):
        pass
