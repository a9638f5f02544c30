import pytest

from codelearner.core.corpus.read import read
from codelearner.core.corpus.source import Source
from codelearner.core.corpus.table import Roles
from codelearner.core.errors import CodeLearnerError


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")


def test_a_folder_of_documents(tmp_path):
    files = {"10.txt": "ten", "2.txt": "two", "3.txt": "", "b/2.txt": "deep", "a.pdf": "%PDF"}
    fill(tmp_path, {**files, ".DS_Store": "x", "~$2.docx": "x"})
    table = read([tmp_path])
    assert list(table.rows) == [
        ["2.txt", "two"],
        ["3.txt", ""],
        ["10.txt", "ten"],
        ["b/2.txt", "deep"],
    ]
    assert (table.roles, table.facts["not read"]) == (Roles(1, 0), "'a.pdf'")


def test_tables_are_stacked_by_column_name(tmp_path):
    fill(tmp_path, {"a.csv": "id,answer\n1,x\n", "b.jsonl": '{"Answer": "y", "age": 30}'})
    table = read([tmp_path / "a.csv", tmp_path / "b.jsonl", tmp_path / "a.csv"])
    assert table.columns == ("id", "answer", "age", "file")
    assert list(table.rows) == [["1", "x", "", "a.csv"], ["", "y", "30", "b.jsonl"]]


def test_every_table_needs_the_text_column(tmp_path):
    fill(tmp_path, {"a.csv": "id,text\n1,far too long\n", "b.csv": "id,why\n2,cold\n"})
    with pytest.raises(CodeLearnerError, match=r"b\.csv has no column 'text'"):
        Source.of(tmp_path).open()


@pytest.mark.parametrize(
    ("files", "path", "message"),
    [
        ({}, "missing.csv", "No such file"),
        ({}, ".", "no file that can be read"),
        ({"a.csv": "text\nx", "b.txt": "y"}, ".", "is a document but"),
        ({"a.pdf": "%PDF"}, "a.pdf", "cannot be read"),
    ],
)
def test_refusals(tmp_path, files, path, message):
    fill(tmp_path, files)
    with pytest.raises(CodeLearnerError, match=message):
        read([tmp_path / path])


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(3 * 10**9)
    with pytest.raises(CodeLearnerError, match="limit of 2,000 MB"):
        read([tmp_path / "huge.csv"])
