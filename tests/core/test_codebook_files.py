import re
from xml.etree import ElementTree

import pytest

from codelearner.core.codebook_files import CODEBOOK_FORMATS, read_codebook, write_codebook
from codelearner.core.errors import CodeLearnerError
from codelearner.core.store import edits
from codelearner.core.store.codebook import Codebook
from codelearner.core.store.edits import NewCode

CODES = [
    NewCode("Venue", "Rooms & <food>: all of it"),
    NewCode("Café", "- Drinks", parent="Venue"),
    NewCode("Tea", parent="Café"),
    NewCode("=Time: pace"),
]


def book_of(codes):
    return Codebook({}).edited(edits.load(Codebook({}), codes))


def outline(book):
    return [(depth, code.name, code.definition, code.retired) for depth, code in book.outline()]


@pytest.fixture
def read_text(tmp_path):
    def read(name, content):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return read_codebook(tmp_path / name)

    return read


@pytest.mark.parametrize("suffix", CODEBOOK_FORMATS)
def test_round_trip(tmp_path, suffix):
    book = book_of(CODES if suffix == ".txt" else [*CODES, NewCode("Old", retired=True)])
    write_codebook(book, tmp_path / f"book{suffix}")
    assert outline(book_of(read_codebook(tmp_path / f"book{suffix}"))) == outline(book)
    with pytest.raises(CodeLearnerError, match="already exists"):
        write_codebook(book, tmp_path / f"book{suffix}")


def test_qdc_has_what_the_schema_requires(tmp_path):
    write_codebook(book_of([*CODES, NewCode("Bell", "rings \a")]), tmp_path / "book.qdc")
    root, space = ElementTree.parse(tmp_path / "book.qdc").getroot(), "{urn:QDA-XML:codebook:1.0}"
    assert [root.tag, *(child.tag for child in root)] == [f"{space}CodeBook", f"{space}Codes"]
    codes = list(root.iter(f"{space}Code"))
    assert [child.tag for child in codes[0]] == [f"{space}Description", f"{space}Code"]
    assert len({code.get("guid") for code in codes}) == 5
    for code in codes:
        assert re.fullmatch(r"[0-9A-F]{8}(-[0-9A-F]{4}){3}-[0-9A-F]{12}", code.get("guid"))
        assert code.get("isCodable") == "true"


def test_a_name_under_two_parents_stays_distinct(read_text):
    other = '<Code name="Other"/>'
    codes = read_text(
        "a.qdc",
        f'<Codes><Code name="A">{other}</Code><Code name="B">{other}</Code></Codes>',
    )
    assert [(code.name, code.parent) for code in codes[1::2]] == [
        ("A->Other", "A"),
        ("B->Other", "B"),
    ]


def test_lists_and_tables_as_people_write_them(read_text):
    wanted = [NewCode("Venue", "The place"), NewCode("Tutor")]
    assert read_text("a.txt", "- Venue: The place\r\n\r\n- Tutor\r\n") == wanted
    assert read_text("a.csv", "Description;Code\nThe place;Venue\n;\n;Tutor\n") == wanted


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "Venue,The place\nTutor,Who taught\n", "no column of code names"),
        ("a.csv", "name\nVenue\nvenue\n", "Row 2 .* repeated"),
        ("a.qdc", "<CodeBook><Codes>", "not a valid"),
        ("a.qdc", "<CodeBook/>", "has 0 codes"),
        ("a.qdc", "<Codes>" + '<Code name="a">' * 60 + "</Code>" * 60 + "</Codes>", "limit of 50"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(read_text, name, content, message):
    with pytest.raises(CodeLearnerError, match=message):
        read_text(name, content)
