"""Finding the header among the first rows of a CSV file or a sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_high

from codelearner.core.corpus.columns import matches, squashed
from codelearner.core.corpus.table import Reading

Row = Sequence[str]

SAMPLE_ROWS = 200
_LONGEST_PREAMBLE = 30
_FIGURE = re.compile(r"[\s\d.,:/%+-]*")
_USUAL_NAMES = {"text", "answer", "response", "comment", "feedback", "message", "segment"}
_MONKEY_FILLERS = ("", "Response", "Open-Ended Response")


@dataclass(frozen=True)
class Header:
    at: int
    """How many rows are above it."""
    height: int
    names: list[str]
    questions: list[str] = field(default_factory=list)
    tool: str = ""
    """The survey tool that wrote a header of several rows."""

    def has(self, name: str | None) -> bool:
        questions = dict(zip(self.names, self.questions, strict=False))
        return bool(name and matches(self.names, name, questions))


def find_header(rows: Sequence[Row], reading: Reading) -> Header:
    """A row is passed over as a title only on evidence, since it might be somebody's answer."""
    if reading.header_row == 0:
        return Header(0, 0, [""] * max(map(len, rows), default=0))
    if reading.header_row:
        return _header_at(rows, reading.header_row - 1)
    candidates = _candidates(rows)
    likeliest = candidates[0]
    for later in candidates[1:]:
        if not _header_at(rows, likeliest).tool and _is_preamble(rows, likeliest, later):
            likeliest = later
    headers = [_header_at(rows, at) for at in (likeliest, *candidates)]
    return next((header for header in headers if header.has(reading.text)), headers[0])


def extent(row: Row) -> int:
    """The number of cells up to the last that is not blank."""
    size = len(row)
    while size and not row[size - 1].strip():
        size -= 1
    return size


def _filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def _candidates(rows: Sequence[Row]) -> list[int]:
    """The first row, and each row of names that is fuller than all above or follows a gap."""
    found, fullest = list[int](), 0
    for at, row in enumerate(rows):
        filled = _filled(row)
        if found and at > found[0] + _LONGEST_PREAMBLE:
            break
        after_gap = not _filled(rows[at - 1]) or (_is_remark(rows[at - 1]) and not _is_remark(row))
        stands_out = filled > fullest or (filled == fullest > 0 and after_gap)
        if stands_out and (not found or _could_be_names(row)):
            found.append(at)
        fullest = max(fullest, filled)
    return found or [0]


def _could_be_names(row: Row) -> bool:
    figures = [bool(_FIGURE.fullmatch(cell)) for cell in row if cell.strip()]
    return not figures[0] and sum(figures) < len(figures) / 2


def _is_preamble(rows: Sequence[Row], upper: int, lower: int) -> bool:
    below = [row for row in rows[lower + 1 :] if extent(row)]
    if not below:
        return False
    if extent(rows[lower]) == 1:  # one column, where only the wording can tell
        return all(_is_remark(row) for row in rows[:lower] if extent(row)) or (
            lower == upper + 2 and _is_usual_name(rows[lower]) and not _is_usual_name(rows[upper])
        )
    wider = min(extent(rows[lower]), median_high(map(extent, below))) > extent(rows[upper])
    if wider and (_filled(rows[upper]) == 1 or not _filled(rows[lower - 1])):
        return True
    # Group names or export details: the lower row has a word where all below it have figures.
    heads_figures = len(below) > 2 and any(
        not _FIGURE.fullmatch(name)
        and (place >= len(rows[upper]) or not rows[upper][place].strip() or lower > upper + 1)
        and all(row[place:] and row[place] and _FIGURE.fullmatch(row[place]) for row in below)
        for place, name in enumerate(rows[lower])
    )
    return heads_figures and _filled(rows[upper]) < _filled(rows[lower])


def _is_remark(row: Row) -> bool:
    return bool(row) and row[0].startswith("# ")


def _is_usual_name(row: Row) -> bool:
    return squashed(row[0]).removesuffix("s") in _USUAL_NAMES


def _header_at(rows: Sequence[Row], at: int) -> Header:
    names, second, third = (list(row) for row in [*rows[at : at + 3], [], [], []][:3])
    if _has_import_ids(second):
        return Header(at, 2, names, tool="Qualtrics")
    if _has_import_ids(third):
        return Header(at, 3, names, second, "Qualtrics")
    under = dict(zip(map(squashed, names), map(squashed, second), strict=False))
    if _is_qualtrics_wording(under):
        return Header(at, 2, names, second, "Qualtrics")
    monkey = "Open-Ended Response" in second or {"respondentid", "collectorid"} <= under.keys()
    if monkey and extent(second) and not second[0].strip():
        return Header(at, 2, _monkey_names(names, second), tool="SurveyMonkey")
    return Header(at, 1, names)


def _has_import_ids(row: Row) -> bool:
    return any(cell.startswith(('{"ImportId":', "{'ImportId':")) for cell in row)


def _is_qualtrics_wording(under: dict[str, str]) -> bool:
    """Its Excel and older CSV exports have the wording in a second row, but no ids in a third."""
    if "responseid" in (under.get("responseid"), under.get("v1")):
        return True
    dates = {under.get(name, "") for name in ("startdate", "enddate", "recordeddate")} - {""}
    return len(dates) == 3 and not any(map(str.isdigit, "".join(dates)))


def _monkey_names(questions: Row, parts: Row) -> list[str]:
    """A question stands over its first column only, and each of its options is in the row below."""
    names, question = [], ""
    for place in range(max(len(questions), len(parts))):
        own, part = ("".join(row[place : place + 1]).strip() for row in (questions, parts))
        question = own or question
        names.append(own if part in _MONKEY_FILLERS else f"{question} - {part}")
    return names
