import io
import textwrap

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from codelearner.core.errors import CodeLearnerError

PROSE = (
    "Dr. Lee opened the course with a long account of where the method came from and why it "
    "matters to people who work in the field. Nobody minded, since the room was warm and dry."
)
TURNS = [["Ann", "How was it?"], ["Bob", "Long."], ["Ann", "Why?"], ["Bob", "No breaks."]]


@pytest.fixture
def segments(read_file):
    """The rows of a document, without the column of file names."""

    def read(content, name="a.txt", **options):
        return [row[1:] for row in read_file(content, name, **options)[1:]]

    return read


def test_a_list_of_answers_is_split_by_line(segments):
    answers = ["Too long", "Note: cold room", "Fine", PROSE, "Good, thanks", "ok"]
    assert segments("\n".join(answers[:2]) + "\n\n" + "\r\n".join(answers[2:])) == [
        [a] for a in answers
    ]


def test_wrapped_prose(segments):
    wrapped = textwrap.fill(PROSE, 70)
    content = f"{wrapped}\n \n{wrapped}\n"
    assert segments(content) == [[wrapped]] * 2
    assert len(segments(content, split="line")) == 6
    assert len(segments(content, split="file")) == 1
    sentences = [text for (text,) in segments(content, split="sentence")]
    assert (len(sentences), " ".join(sentences[:2])) == (4, PROSE)


@pytest.mark.parametrize(
    "form",
    [
        "[0:0{n}] {who}: {what}\n",
        "0:0{n} {who}: {what}\n\n",
        "{who} (0:0{n}): {what}\n",
        "{who}:\t[0:0{n}] {what}\n",
        "{who}  0:0{n}\n{what}\n\n",
    ],
)
def test_turns_keep_speaker_and_time(segments, form):
    content = "".join(form.format(n=n, who=who, what=what) for n, (who, what) in enumerate(TURNS))
    assert segments(content) == [[who, f"0:0{n}", what] for n, (who, what) in enumerate(TURNS)]


def test_a_turn_runs_on_and_its_sentences_keep_the_speaker(segments):
    content = "Interview 1\nAnn: Hi.\nBob: Well. It was long.\nThe thing is: no breaks.\n"
    content += "Ann: Oh.\nBob: Yes."
    assert segments(content)[:3] == [
        ["", "Interview 1"],
        ["Ann", "Hi."],
        ["Bob", "Well. It was long.\nThe thing is: no breaks."],
    ]
    assert segments(content, split="sentence")[2:4] == [["Bob", "Well."], ["Bob", "It was long."]]


def test_a_txt_file_with_columns(read_file):
    content = "id\tanswer\n1\tToo long\n".encode("utf-16")
    assert read_file(content, "a.txt", text="answer") == [["id", "answer"], ["1", "Too long"]]
    with pytest.raises(CodeLearnerError, match="may be a table"):
        read_file(content, "a.txt")


@pytest.mark.parametrize(
    ("name", "top", "cue"),
    [
        ("a.vtt", "WEBVTT\n\n", "00:00:0{n}.000 --> 00:00:0{n}.900\n<v {who}>{what}</v>\n\n"),
        ("a.vtt", "\ufeffWEBVTT\n\n", "{n}\n00:00:0{n}.000 --> 00:00:0{n}.900\n{who}: {what}\n\n"),
        ("a.srt", "", "{n}\r\n00:00:0{n},000 --> 00:00:0{n},900\r\n{who}: {what}\r\n\r\n"),
    ],
)
def test_captions_join_into_turns(segments, name, top, cue):
    cues = [("Ann Lee", "How was"), ("Ann Lee", "the Q&amp;A?"), ("Bob", "Long.")]
    content = top + "".join(
        cue.format(n=n, who=who, what=what) for n, (who, what) in enumerate(cues, 1)
    )
    assert segments(content, name) == [
        ["Ann Lee", "00:00:01.000", "00:00:02.900", "How was the Q&A?"],
        ["Bob", "00:00:03.000", "00:00:03.900", "Long."],
    ]
    assert len(segments(content, name, split="line")) == 3


def test_sentences_of_captions_keep_their_own_times(segments):
    cues = ["It was long. And", "it was cold.", "We left."]
    content = "WEBVTT\n\n" + "".join(
        f"00:0{n}.000 --> 00:0{n}.900\n{cue}\n\n" for n, cue in enumerate(cues)
    )
    assert [
        (start[-5:], end[-5:], text)
        for start, end, text in segments(content, "a.vtt", split="sentence")
    ] == [
        ("0.000", "0.900", "It was long."),
        ("0.000", "1.900", "And it was cold."),
        ("2.000", "2.900", "We left."),
    ]


@pytest.mark.parametrize(
    "times",
    ["00:00:03,000 -> 00:00:04,000", "00:03 --> 00:04", "00:03 -> 00:04", "2\n00:03 -> 00:04"],
)
@pytest.mark.parametrize(
    ("name", "top"),
    [
        ("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n"),
        ("a.srt", "\n1\n00:00:01,000 --> 00:00:02,000\n"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_broken_caption_is_not_dropped(segments, name, top, times, newline):
    with pytest.raises(CodeLearnerError, match="Line 6"):
        segments(f"{top}One\n\n{times}\nTwo\n".replace("\n", newline), name)


def test_speech_may_start_with_a_time(segments):
    content = "1\n00:00:01,000 --> 00:00:02,000\n10:30 - 11:00\n"
    assert segments(content, "a.srt")[0][-1] == "10:30 - 11:00"


def test_a_caption_is_unescaped_once_and_blank_lines_pass(segments):
    content = "WEBVTT\n\n00:01.000 --> 00:02.000\nType &amp;lt;\n\n  \n"
    assert segments(content, "a.vtt")[0][-1] == "Type &lt;"


def saved(document):
    data = io.BytesIO()
    document.save(data)
    return data.getvalue()


def test_word_with_tracked_changes(segments):
    document = docx.Document()
    document.add_paragraph("First.")
    paragraph = document.add_paragraph("It was ")._p
    for change in (
        "<w:del {}><w:r><w:delText>bad</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>good</w:t></w:r></w:ins>",
    ):
        paragraph.append(parse_xml(change.format(nsdecls("w"))))
    assert segments(saved(document), "a.docx") == [["First."], ["It was good"]]


def test_word_with_a_transcript_in_a_table(segments):
    document = docx.Document()
    table = document.add_table(len(TURNS), 2)
    for row, turn in zip(table.rows, TURNS, strict=True):
        row.cells[0].text, row.cells[1].text = turn
    assert segments(saved(document), "a.docx") == TURNS


def test_a_damaged_word_file(segments):
    with pytest.raises(CodeLearnerError, match="damaged"):
        segments("not a zip", "a.docx")
