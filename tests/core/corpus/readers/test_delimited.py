import csv
import io

import pytest

from codelearner.core.corpus import limits
from codelearner.core.errors import CodeLearnerError

ROWS = [
    ["id", "answer", "score"],
    ["007", "Très bien, le café était “chaud”", "1-2"],
    ["1234567890123456789", 'She said "no"; twice\nthen left', "NA"],
    ["3", "", "None"],
    ["4", "Die Räume waren größer", "2,5"],
]


def written(rows=ROWS, **dialect):
    text = io.StringIO(newline="")
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_separators_and_encodings(read_file, separator, encoding):
    assert read_file(written(delimiter=separator).encode(encoding)) == ROWS


@pytest.mark.parametrize(
    "content",
    [
        written(lineterminator="\r", quoting=csv.QUOTE_ALL),
        written().rstrip(),
        written() + "\r\n,,\r\n \r\n",
        "sep=;\n" + written(delimiter=";"),
        "\ufeffsep=,\r\n" + written(),
        written([[*row, "", ""] for row in ROWS]),
        written([ROWS[0], *([*row, ""] for row in ROWS[1:])]),
        "\n".join(", ".join('"' + cell.replace('"', '""') + '"' for cell in row) for row in ROWS),
    ],
)
def test_ways_of_saving_give_the_same_table(read_file, content):
    assert read_file(content) == ROWS


def test_an_empty_or_short_row_keeps_its_place(read_file):
    rows = read_file("id,text,note\n1,a,b\n\n3,c\n,,\n5,d,e\n")
    assert rows[1:] == [["1", "a", "b"], [""] * 3, ["3", "c", ""], [""] * 3, ["5", "d", "e"]]


def test_a_long_run_of_empty_rows_keeps_its_place(read_file):
    rows = read_file("id,text\n1,a\n" + ",\n" * 2000 + "2,b\n" + ",\n" * 2000)
    assert (len(rows), rows[-1]) == (2003, ["2", "b"])


def test_an_unnamed_last_column_stays_if_any_row_uses_it(read_file):
    rows = read_file("id,text,,\n" + "1,a,,\n" * 1000 + "2,b,late,\n")
    assert (rows[0], rows[-1]) == (["id", "text", "column_3"], ["2", "b", "late"])


@pytest.mark.parametrize("text", [None, "answer"])
@pytest.mark.parametrize(
    "answers",
    [
        ["Good, but long", "Fine", "Cold, dark, noisy", "", "a; b"],
        ["Good, but long", "Bad, and short", "Dull, really", "Ok, thanks"],
        ['"Great" course', 'It was "ok", mostly'],
    ],
)
def test_one_column_with_punctuation(read_file, answers, text):
    lines = ["answer", *answers]
    assert read_file("\n".join(lines), text=text) == [[line] for line in lines]


def test_one_column_with_a_comma_in_its_name(read_file):
    lines = ["What was good, and why?", "Lunch", "The tutor, who was kind", "Nothing"]
    assert read_file("\n".join(lines)) == [[line] for line in lines]


def test_one_column_as_a_program_writes_it(read_file):
    rows = [["answer"], ["two\nlines, quoted"], [""], ["last"], [""]]
    assert read_file(written(rows)) == rows


def test_tsv_with_quotes_as_punctuation_loses_no_row(read_file):
    rows = [["id", "text"], ["1", '"Never again'], ["2", "fine"], ["3", 'he said"']]
    assert read_file("\n".join(map("\t".join, rows)), "tweets.tsv") == rows


def test_nul_stays(read_file):
    rows = [*ROWS, ["5", "padded\0", ""]]
    assert read_file(written(rows)) == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('id,text\n1,"a\nb"\n2,"open\n3,c\n', "Line 4 .* never closed"),
        ('id,text\n1,"open\n2,b\n3,"quoted"\n', "Line 2 .* never closed"),
        ('text\nfine\n"open\nmore\n', "Line 3 .* never closed"),
        ('id,text\n1,"a\nb"\n2,Good, but long\n3,c\n', "Line 4 .* 3 cells but the header has 2"),
        ("id,text\na,Good, but long\nb,fine\nc,ok\n", "Line 2 .* 3 cells"),
        ("id,text,code\n1,a,x\n2,Good, but long,\n3,b,y\n", "Line 3 .* 4 cells"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
        ("", "empty"),
        ("\n \n", "empty"),
        ("```\nid,text\n1,a\n```", "```"),
    ],
)
def test_refusals_name_the_line_and_cause(read_file, content, message):
    with pytest.raises(CodeLearnerError, match=message):
        read_file(content)


def test_a_named_encoding_is_used_and_checked(read_file):
    data = "text\nfine\ncafé\n".encode("mac_roman")
    assert read_file(data, encoding="mac_roman")[2] == ["café"]
    with pytest.raises(CodeLearnerError, match=r"Line 3 .* not utf-8"):
        read_file(data, encoding="utf-8")
    with pytest.raises(CodeLearnerError, match="no encoding 'hex'"):
        read_file(data, encoding="hex")


def test_limits(read_file, monkeypatch):
    with pytest.raises(CodeLearnerError, match="over 1,000,000 characters"):
        read_file("id,text\n1," + "a" * (limits.CELL_CHARACTERS + 1))
    monkeypatch.setattr(limits, "COLUMNS", 2)
    with pytest.raises(CodeLearnerError, match="limit of 2 columns"):
        read_file(written())
