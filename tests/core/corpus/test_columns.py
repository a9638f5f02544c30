import pytest

from codelearner.core.corpus.columns import find, propose, union
from codelearner.core.errors import CodeLearnerError


def test_names_match_whatever_their_case_and_spacing():
    columns = ["Response ID", " Answer ", "Q2", "text", "Text"]
    names = ["response_id", "ANSWER", "why?", "Text"]
    assert [find(columns, name, "--text", {"Q2": "Why?"}) for name in names] == [0, 1, 2, 4]
    with pytest.raises(CodeLearnerError, match="could be 'text', 'Text'"):
        find(columns, "TEXT", "--text")
    with pytest.raises(CodeLearnerError, match="give --label one of 'Response ID'"):
        find(columns, "code", "--label")


@pytest.mark.parametrize(
    "answer", ["The room was far too cold on day {}", "部屋がとても寒かったです{}"]
)
def test_the_one_open_question_is_plain(answer):
    columns = ["name", "when", "rating", "why", "Speaker", "conversation_id"]
    rows = [
        [
            f"Ann Lee{n}",
            f"2024-01-02 10:{n:02}",
            "Neither agree nor disagree",
            answer.format(n),
            "A",
            "c",
        ]
        for n in range(40)
    ]
    proposal = propose(columns, rows)
    assert (proposal.text, proposal.plain, proposal.speaker, proposal.group) == (3, True, 4, 5)


def test_two_open_questions_are_not():
    rows = [[f"the kind tutor {n}", f"the room was far too cold on day {n}"] for n in range(9)]
    assert not propose(["best", "worst"], rows).plain


def test_union_keeps_apart_the_columns_that_one_table_keeps_apart():
    assert union([["a", "B"], ["b", "B", "A"]]) == (["a", "B", "b"], [[0, 1], [2, 1, 0]])
