import pytest

from codelearner.core.errors import CodeLearnerError


def test_nested_and_missing_fields(read_file):
    content = (
        '{"text": "a", "meta": {"id": 1234567890123456789012345, "score": 1.10}}\n\n'
        '{"tags": ["x", 2.50, {"k": null}], "text": null, "ok": true, "meta.id": "own"}\n'
    )
    assert read_file(content, "a.jsonl") == [
        ["text", "meta.id", "meta.score", "tags", "ok", "meta.id_2"],
        ["a", "1234567890123456789012345", "1.10", "", "", ""],
        ["", "", "", '["x", 2.50, {"k": null}]', "true", "own"],
    ]


def test_one_list_of_records_or_of_texts(read_file):
    assert read_file('[\n {"text": "a"},\n "b"\n]', "a.json") == [["text"], ["a"], ["b"]]


def test_half_an_emoji_is_replaced(read_file):
    assert read_file('{"text": "cut \\ud83d"}', "a.jsonl")[1] == ["cut \ufffd"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "a"}\n{"text": "b"\n', "Line 2 .* not valid JSON"),
        ('{"text": "a"}\n[1]\n', "Line 2 .* not a record"),
        ('{"text": "a"}\n7\n', "Line 2 .* not a record"),
        ('{"a":' * 60 + "1" + "}" * 60, "nested deeper"),
        ('{"a":' + "[" * 60 + "]" * 60 + "}", "nested deeper"),
        ("[" * 100_000, "nested deeper"),
        ("[]", "no records"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(read_file, content, message):
    with pytest.raises(CodeLearnerError, match=message):
        read_file(content, "a.jsonl")
