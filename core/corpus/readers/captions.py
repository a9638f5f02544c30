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

_TIMES_WITHOUT_ARROW = re.compile(
    r"""^(?: \d+:\d\d:\d\d[,.]\d+        # a whole time at the start of any line,
           | (?:(?<=\n\n)|(?<=\n\r\n))   # or at the start of a block
             (?:\d+\r?\n)? \d+:\d\d      # a short one, perhaps after the caption's number
         ) (?!.*-->)""",
    re.MULTILINE | re.VERBOSE,
)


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
    body = text.lstrip()
    try:
        parsed = webvtt.from_buffer(io.StringIO(body), format=kind)
    except (MalformedFileError, MalformedCaptionError) as error:
        raise CodeLearnerError(
            f"{file.path} is not a valid .{kind} file ({error}): mend it, or download it again."
        ) from error
    # The library passes over a block with broken times or, in SubRip, takes it for more speech.
    broken = [issue.line for issue in parsed.parse_issues if "".join(issue.lines).strip()]
    if kind == "srt" and (found := _TIMES_WITHOUT_ARROW.search(body)):
        broken.append(body.count("\n", 0, found.start()) + 1)
    if broken:
        line = min(broken) + text.count("\n", 0, len(text) - len(body))
        raise CodeLearnerError(
            f"Line {line:,} of {file.path} starts a caption with no 'start --> end' times: "
            "mend them, or delete the empty line above it."
        )
    # SubRip has no character references, but a file converted from WebVTT keeps them.
    plain = html.unescape if kind == "srt" else str
    return [
        Passage(" ".join(plain(c.text).split()), c.voice or "", c.start, c.end)
        for c in parsed.captions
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
