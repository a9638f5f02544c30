"""WebVTT and SubRip captions."""

import html
import io
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from codelearner.core.corpus.readers.opening import TextFile
from codelearner.core.corpus.readers.segmenting import Passage, pieces, with_speakers
from codelearner.core.errors import CodeLearnerError

_BLOCK = re.compile(r"(?:.+\n?)+")
_NOT_SPEECH = ("WEBVTT", "NOTE", "STYLE", "REGION")


def read_captions(file: TextFile, split: str | None) -> tuple[list[Passage], str]:
    """The segments, and how they were split. A line is one caption."""
    cues = [cue for cue in with_speakers(_cues(file)) if cue.text]
    for index in range(1, len(cues)):
        cues[index] = cues[index]._replace(speaker=cues[index].speaker or cues[index - 1].speaker)
    has_turns = len({cue.speaker for cue in cues} - {""}) > 1
    if split in (None, "turn", "paragraph"):
        split = "turn" if has_turns else "line"
    if split == "line":
        return cues, split
    if split == "file":
        cues = [cue._replace(speaker="") for cue in cues]
    turns = (list(turn) for _, turn in groupby(cues, lambda cue: cue.speaker))
    return [passage for turn in turns for passage in _recut(turn, split)], split


def _cues(file: TextFile) -> list[Passage]:
    kind, text = file.path.suffix.lower()[1:], file.text()
    try:
        captions = webvtt.from_buffer(io.StringIO(text.lstrip()), format=kind, strict=True).captions
    except (MalformedFileError, MalformedCaptionError) as error:
        raise CodeLearnerError(
            f"{file.path} is not a valid .{kind} file ({error}): mend it, or download it again."
        ) from error
    # The library passes over a block without its times, and the words in it.
    for block in _BLOCK.finditer(text):
        if "-->" not in block[0] and block[0].strip() and not block[0].startswith(_NOT_SPEECH):
            line = text.count("\n", 0, block.start()) + 1
            raise CodeLearnerError(
                f"Line {line:,} of {file.path} starts a caption with no 'start --> end' times: "
                "mend them, or delete the empty line above it."
            )
    return [
        Passage(" ".join(html.unescape(c.text).split()), c.voice or "", c.start, c.end)
        for c in captions
    ]


def _recut(turn: Sequence[Passage], split: str) -> Iterator[Passage]:
    """Captions break wherever the screen is full. A piece has the times of those that it spans."""
    text, at = " ".join(cue.text for cue in turn), 0
    ends = list(accumulate(len(cue.text) + 1 for cue in turn))
    for piece in pieces(text, split):
        start = text.index(piece, at)
        at = start + len(piece)
        first, last = turn[bisect_right(ends, start)], turn[bisect_right(ends, at - 1)]
        yield Passage(piece, first.speaker, first.start, last.end)
