"""Plain text, Word documents and captions, as one table with a row for each segment."""

import re
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from codelearner.core.corpus.columns import matches
from codelearner.core.corpus.readers.opening import TextFile
from codelearner.core.corpus.readers.segmenting import Passage, likely_split, segment
from codelearner.core.corpus.table import SPLITS, Reading, Roles, Table
from codelearner.core.errors import CodeLearnerError

_GAP = re.compile(r"\n\s*\n")


def read_documents(files: Mapping[Path, str], reading: Reading) -> Table:
    """`files` has the name that each file goes by."""
    if reading.split not in (None, *SPLITS):
        raise CodeLearnerError(f"Give --split one of {', '.join(SPLITS)}, not {reading.split!r}.")
    rows: list[list[str]] = []
    splits, encodings = set(), set()
    for path, name in files.items():
        if len(files) > 1 and path.is_file() and not path.stat().st_size:
            rows.append([name, "", "", "", ""])
            continue
        passages, split, encoding = _passages(path, reading)
        splits.add(split)
        encodings.add(encoding)
        rows += ([name, p.speaker, p.start, p.end, p.text] for p in passages or [Passage("")])
    names = ("file", "speaker", "start", "end", "text")
    kept = [place for place in range(5) if place in (0, 4) or any(row[place] for row in rows)]
    # One file of separate lines is a list of answers, in which a neighbour tells nothing.
    is_list = splits == {"file"} or (splits == {"line"} and len(files) == 1 and len(kept) == 2)
    facts = {"encoding": encodings - {""}, "split by": splits}
    return Table(
        next(iter(files)).name,
        tuple(names[place] for place in kept),
        ([row[place] for place in kept] for row in rows),
        {name: ", ".join(sorted(values)) for name, values in facts.items() if values},
        roles=Roles(len(kept) - 1, None if is_list else 0, 1 if 1 in kept else None),
    )


def is_table(path: Path, reading: Reading) -> bool:
    """Whether a .txt file has columns, as those that Excel saves do."""
    if (
        reading.split
        or path.suffix.lower() != ".txt"
        or not (path.is_file() and path.stat().st_size)
    ):
        return False
    with TextFile.open(path, reading.encoding).lines() as lines:
        top = [line.strip() for line in islice(lines, 20) if line.strip()] or [""]
    names = [name.strip('"') for name in re.split("[\t,;]", top[0])]
    if reading.header_row is not None or (reading.text and matches(names, reading.text)):
        return True
    if top[1:] and all("\t" in line for line in top) and likely_split(top) != "turn":
        raise CodeLearnerError(
            f"{path} may be a table, since its lines have tabs: name its text column with --text, "
            "or read it as a document with --split line."
        )
    return False


def _passages(path: Path, reading: Reading) -> tuple[list[Passage], str, str]:
    """A document's segments, how they were split, and its encoding."""
    if path.suffix.lower() == ".docx":
        from codelearner.core.corpus.readers.word import read_paragraphs

        paragraphs = read_paragraphs(path)
        split = reading.split or likely_split(paragraphs, "paragraph")
        return segment(paragraphs, split), split, ""
    file = TextFile.open(path, reading.encoding)
    if path.suffix.lower() in (".vtt", ".srt"):
        from codelearner.core.corpus.readers.captions import read_captions

        return *read_captions(file, reading.split), file.facts["encoding"]
    paragraphs = _GAP.split(file.text().strip())
    split = reading.split or likely_split(paragraphs)
    return segment(paragraphs, split), split, file.facts["encoding"]
