"""Cutting a document's paragraphs into segments."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_NAME = r"(?P<name>[^\W\d][\w.'’#-]{0,24}(?:,? [\w.'’#()/-]{1,24}){0,3}?)"
# "Ann: Yes", "[0:12] Ann: Yes", "Ann (0:12): Yes", "Ann: [0:12] Yes", and "Ann<tab>Yes".
_INLINE = re.compile(
    rf"(?:[\[(]?(?P<before>{_TIME})[\])]?[\s-]{{1,4}})?{_NAME}(?: ?[\[(](?P<after>{_TIME})[\])])?"
    rf"(?: ?:(?:\s+|$)|：|\t)(?:[\[(](?P<last>{_TIME})[\])]\s*)?"
)
# "Ann Lee  0:12" on a line of its own, as Otter and Teams write it.
_HEADING = re.compile(rf"{_NAME}\s{{1,8}}[\[(]?(?P<after>{_TIME})[\])]?$")
_ENDS_A_SENTENCE = tuple(".!?\"'”’)。！？")


class Passage(NamedTuple):
    text: str
    speaker: str = ""
    start: str = ""
    end: str = ""


def likely_split(paragraphs: Sequence[str], otherwise: str | None = None) -> str:
    """Turns if speakers recur, paragraphs if the lines are wrapped, and otherwise lines."""
    lines = _lines(paragraphs)
    speakers = [line.speaker for line in with_speakers(lines) if line.speaker]
    opening = [p for p in paragraphs if _mark(p.strip().partition("\n")[0])]
    marked = len(speakers) >= 0.4 * len(lines) or len(opening) > max(2, len(paragraphs) / 2)
    if marked and len(set(speakers)) <= 0.75 * len(speakers):
        return "turn"
    inner = [line.rstrip() for paragraph in paragraphs for line in paragraph.split("\n")[:-1]]
    widest = min(120, max(map(len, inner), default=0))
    wrapped = sum(
        max(40, 0.75 * widest) <= len(line) <= widest and not line.endswith(_ENDS_A_SENTENCE)
        for line in inner
    )
    return otherwise or (
        "paragraph" if paragraphs[1:] and wrapped > 0.6 * len(inner) > 0 else "line"
    )


def segment(paragraphs: Sequence[str], split: str) -> list[Passage]:
    """In a transcript, lines, paragraphs and sentences keep the speaker of their turn."""
    if split == "file":
        return [Passage("\n\n".join(paragraphs).strip())]
    if split != "turn" and likely_split(paragraphs) != "turn":
        if split == "line":
            return _lines(paragraphs)
        return _cut([Passage(paragraph.strip()) for paragraph in paragraphs], split)
    lines = [Passage(line.strip()) for line in "\n\n".join(paragraphs).split("\n")]
    return _cut(_turns(with_speakers(lines)), split)


def pieces(text: str, split: str) -> list[str]:
    parts = [text]
    if split == "sentence":
        import sentencex

        unwrapped = (paragraph.replace("\n", " ") for paragraph in text.split("\n\n"))
        parts = [part for paragraph in unwrapped for part in sentencex.segment("en", paragraph)]
    elif split in ("line", "paragraph"):
        parts = text.split("\n" if split == "line" else "\n\n")
    return list(filter(None, map(str.strip, parts)))


def with_speakers(lines: Sequence[Passage]) -> list[Passage]:
    """Moves the name and time that open a line into their fields.

    "The thing is: ..." opens a line too, so a name must recur or be written like a name.
    """
    marks = [None if line.speaker else _mark(line.text) for line in lines]
    counts = Counter(mark["name"] for mark in marks if mark)
    found = []
    for line, mark in zip(lines, marks, strict=True):
        if mark and (
            counts[mark["name"]] > 1 or not any(w[0].islower() for w in mark["name"].split())
        ):
            times = (mark.groupdict().get(place) for place in ("before", "after", "last"))
            start = line.start or next(filter(None, times), "")
            line = Passage(line.text[mark.end() :], mark["name"], start, line.end)
        found.append(line)
    return found


def _mark(line: str) -> re.Match[str] | None:
    could_have_one = ":" in line or "：" in line or "\t" in line
    return (_INLINE.match(line) or _HEADING.match(line)) if could_have_one else None


def _lines(paragraphs: Sequence[str]) -> list[Passage]:
    lines = chain.from_iterable(paragraph.split("\n") for paragraph in paragraphs)
    return [Passage(text) for text in map(str.strip, lines) if text]


def _turns(lines: Sequence[Passage]) -> list[Passage]:
    """A line that names no speaker carries on the turn before it."""
    turns: list[list[Passage]] = []
    for line in lines:
        if line.speaker or not turns:
            turns.append([])
        turns[-1].append(line)
    return [turn[0]._replace(text="\n".join(line.text for line in turn)) for turn in turns]


def _cut(passages: Sequence[Passage], split: str) -> list[Passage]:
    return [
        Passage(piece, *passage[1:])
        for passage in passages
        for piece in pieces(passage.text, split)
    ]
