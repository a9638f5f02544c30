import json

import pytest

from codelearner.core import Project
from codelearner.core.corpus import limits
from codelearner.core.errors import CodeLearnerError
from codelearner.core.importing import Source, labelled_corpus
from codelearner.core.store.edits import NewCode
from codelearner.core.store.labels import opinions


@pytest.fixture
def create(tmp_path, write_csv):
    def make(rows, **options):
        return Project.create(tmp_path / "project", write_csv(rows), **options)

    return make


def coded(*labels):
    return [("text", "code"), *((f"answer {n}", label) for n, label in enumerate(labels))]


def test_the_receipt_says_what_was_read(create):
    project = create(
        [("id", "why"), (1, "Far too long"), (2, " "), (3, "far too  LONG"), (4, "A cold room")]
    )
    for part in ("4 rows and 2 columns", "ASCII", "'why'", "1 repeat, 1 blank row", "A cold room"):
        assert part in project.receipt.message
    assert project.corpus.filled.tolist() == [True, False, True, True]


def test_qualtrics_wording_is_kept_and_names_the_column(create):
    rows = [("ResponseId", "Q1"), ("Response ID", "What went well?"), ("R_1", "Lunch")]
    assert create(rows, text="what went well?").corpus.batches[0].question == "What went well?"


def test_spellings_are_one_code(create):
    project = create(
        coded("no  COMMENT", "No comment", "No comment ", "venue", ""),
        label="code",
        codes=["Venue"],
    )
    assert project.labels() == {
        0: ("No comment",),
        1: ("No comment",),
        2: ("No comment",),
        3: ("Venue",),
    }


@pytest.mark.parametrize(
    ("last", "random_labels", "checks"), [("", False, 0), ("", True, 2), ("a", False, 3)]
)
def test_labels_vouch_only_if_random_or_complete(create, last, random_labels, checks):
    project = create(coded("a", "b", last), label="code", random_labels=random_labels)
    assert project.snapshot().checks.sum() == checks


def test_labels_are_saved_shuffled(create):
    rows = create(coded(*"a" * 20, *"b" * 20), label="code").snapshot().rows.tolist()
    assert rows != sorted(rows) == list(range(40))


def test_na_is_a_code_unless_the_user_says_otherwise(create, write_csv):
    project = create(coded("a", "NA"), label="code")
    assert project.labels()[1] == ("NA",)
    assert "--uncoded" in project.receipt.message
    source = Source.of(write_csv(coded("a", "NA")), label="code", uncoded="na")
    with labelled_corpus(source) as (_, labels):
        assert labels == {0: ("a",)}


def test_several_codes_need_multi(create, tmp_path):
    with pytest.raises(CodeLearnerError, match=r"Row 2 .* --multi"):
        create(coded("a", "a; b"), label="code")
    with pytest.raises(CodeLearnerError, match="--multi"):
        create(coded("a", "health; care"), label="code", infer_multi=True)
    with pytest.raises(CodeLearnerError, match="--multi"):
        create(
            [("text", "ann", "bob"), ("x", "a", "a"), ("y", "a", "b")],
            label=["ann", "bob"],
            infer_multi=True,
        )
    assert [path.name for path in tmp_path.iterdir()] == ["answers.csv"]
    project = create(coded("a", "a; b", '["b", "c"]'), label="code", infer_multi=True)
    assert project.settings.multi
    assert project.labels() == {0: ("a",), 1: ("a", "b"), 2: ("b", "c")}


def test_columns_of_ticks(create):
    rows = [("text", "Venue", "Tutor"), ("a", 1, 0), ("b", "x", "X"), ("c", 0, 0), ("d", "", "")]
    project = create(rows, label=["venue", "tutor"], multi=True)
    assert project.labels() == {0: ("Venue",), 1: ("Venue", "Tutor"), 2: ()}


def test_arrows_make_a_hierarchy(create):
    project = create(
        coded("room->other", "food -> other", "room->heat"),
        label="code",
        codes=[NewCode("heat", parent="room")],
    )
    outline = [(depth, code.name) for depth, code in project.codebook.outline()]
    assert outline == [
        (0, "room"),
        (1, "heat"),
        (1, "room->other"),
        (0, "food"),
        (1, "food->other"),
    ]
    assert project.labels()[2] == ("heat",)


def test_prodigy_rejections_are_not_labels(tmp_path):
    records = [{"text": a, "label": "DOCS", "answer": a} for a in ("reject", "accept", "ignore")]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    project = Project.create(tmp_path / "project", tmp_path / "a.jsonl", label="label")
    assert project.labels() == {1: ("DOCS",)}
    assert not project.snapshot().checks.any()


def test_shown_columns_are_checked_and_respelled(create):
    with pytest.raises(CodeLearnerError, match="--show"):
        create(coded("a"), show=["age"])
    assert create(coded("a"), show=["CODE"]).settings.show == ("code",)


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([("text",)], {}, "no rows"),
        ([("id", "text"), (1, "")], {"text": "text"}, "no text in 'text'"),
        ([("a", "b"), ("one two three", "four five six")], {}, "--text one of 'a', 'b'"),
        (coded("a"), {"text": "code", "label": "code"}, "both text and label"),
        (coded(*range(1001)), {"label": "code"}, "do not look like codes"),
        (coded("a"), {"txet": "text"}, "no option 'txet'"),
        ([("text",), ("a" * (limits.SEGMENT_CHARACTERS + 1),)], {}, "Row 1 .* over the limit"),
    ],
)
def test_a_refusal_leaves_nothing_behind(create, tmp_path, rows, options, message):
    with pytest.raises(CodeLearnerError, match=message):
        create(rows, **options)
    assert [path.name for path in tmp_path.iterdir()] == ["answers.csv"]


def test_a_second_wave(create, write_csv):
    project = create([("why", "other"), ("first", "x")], text="why")
    wave = write_csv([("other", "Why", "code"), ("some longer words", "second", "a")], "wave.csv")
    project.add(wave, label="code")
    assert (project.corpus.segment(1).text, project.labels()) == ("second", {1: ("a",)})
    with pytest.raises(CodeLearnerError, match="repeats rows"):
        project.add(wave)
    assert len(Project.open(project.store.folder).corpus) == 2


def test_a_survey_downloaded_again_adds_only_its_new_rows(create, write_csv):
    rows = [("id", "text"), (1, "Cold"), (2, ""), (3, "Long"), (4, "Cold")]
    project, again = create(rows[:4]), write_csv(rows, "again.csv")
    with pytest.raises(CodeLearnerError, match="--key"):
        project.add(again)
    project.add(again, key="ID")
    assert [project.corpus.cells(row)["id"] for row in range(len(project.corpus))] == list("1234")
    with pytest.raises(CodeLearnerError, match="nothing to add"):
        project.add(again, key="id")


SHEET = [
    ("id", "text", "code"),
    (1, "Yes", "a"),
    (2, "Cold", "a"),
    (3, "yes", "a"),
    (4, "Long", "a"),
]


def second_opinions(project, coder="bob"):
    given = {row: opinions(labels) for row, labels in project.ledger.labels.items()}
    return {row: project.codebook.names(by[coder])[0] for row, by in given.items() if coder in by}


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        ([("id", "text", "code"), (3, "yes", "b"), (2, "COLD ", "c"), (1, "Yes", "")], {}),
        ([("text", "code"), ("Yes", ""), ("Cold", "c"), ("yes", "b")], {}),
        ([("ID", "text", "code"), (3, "edited", "b"), (2, "retyped", "c")], {"key": "id"}),
        ([("id", "code"), (3, "b"), (2, "c")], {"key": "id"}),
    ],
)
def test_a_second_coders_sheet(create, write_csv, rows, options):
    folder = create(SHEET, label="code", coder="ann").store.folder
    project, sheet = Project.open(folder, "bob"), write_csv(rows, "bob.csv")
    assert project.add(sheet, label="code", **options).labels == 2
    assert project.add(sheet, label="code", **options).labels == 0
    assert (len(project.corpus), second_opinions(project)) == (4, {2: "b", 1: "c"})
    assert set(project.labels().values()) == {("a",)}


def test_rows_that_cannot_be_placed_are_reported(create, write_csv):
    project = Project.open(create(SHEET).store.folder, "bob")
    sheet = write_csv([("text", "code"), ("Cold", "c"), ("yes", "b"), ("Long", "c")], "bob.csv")
    assert "left out: 1 row (2)" in project.add(sheet, label="code", match=True).message
    with pytest.raises(CodeLearnerError, match="--key"):
        project.add(write_csv(coded("a"), "other.csv"), label="code", match=True)


def test_a_column_of_coders(create, write_csv):
    project = create(SHEET)
    sheet = write_csv(
        [("text", "who", "code"), ("Cold", "ann", "a"), ("Cold", "bob", "b")], "long.csv"
    )
    with pytest.raises(CodeLearnerError, match="--coder-column"):
        project.add(sheet, label="code")
    project.add(sheet, label="code", coder_column="who")
    assert (second_opinions(project, "ann"), second_opinions(project)) == ({1: "a"}, {1: "b"})
