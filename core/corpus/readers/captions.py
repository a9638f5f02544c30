"""WebVTT and SubRip captions."""

import html
import io

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from codelearner.core.corpus.readers.opening import TextFile
from codelearner.core.corpus.readers.segmenting import (
    Passage,
    cut,
    joined_by_speaker,
    with_speakers,
)
from codelearner.core.errors import CodeLearnerError


def read_captions(file: TextFile, split: str | None) -> tuple[list[Passage], str]:
    """The segments, and how they were split. A line is one caption."""
    kind = file.path.suffix.lower()[1:]
    try:
        captions = webvtt.from_buffer(io.StringIO(file.text().lstrip()), format=kind, strict=True)
    except (MalformedFileError, MalformedCaptionError) as error:
        raise CodeLearnerError(
            f"{file.path} is not a valid .{kind} file ({error}): mend it, or download it again."
        ) from error
    cues = [
        Passage(" ".join(html.unescape(c.text).split()), c.voice or "", c.start, c.end)
        for c in captions.captions
    ]
    cues = with_speakers(cues)
    for index, cue in enumerate(cues[1:]):
        cues[index + 1] = cue._replace(speaker=cue.speaker or cues[index].speaker)
    has_turns = len({cue.speaker for cue in cues} - {""}) > 1
    split = split or ("turn" if has_turns else "line")
    if split == "file":
        cues = [cue._replace(speaker="") for cue in cues]
    if split == "line" or (split in ("turn", "paragraph") and not has_turns):
        return cut(cues, "line"), "line"
    return cut(joined_by_speaker(cues), split), split
