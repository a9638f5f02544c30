"""One event is one line of the journal: what one action changed, saved and undone as a whole."""

import secrets
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct, json, structs


class Draw(StrEnum):
    """How a segment came before the coder."""

    RANDOM = "random"
    UNCERTAINTY = "uncertainty"
    FILE = "file"
    SEARCH = "search"
    IMPORT = "import"
    BULK = "bulk"
    """One of all the matches of a search, coded unread."""
    RECODE = "recode"
    """Its code was split."""
    REVIEW = "review"
    """The model asked for a second look."""
    OVERLAP = "overlap"
    """Served blind to a second coder."""
    SETTLE = "settle"
    """Its coders disagreed."""
    VALIDATION = "validation"


LASTING = frozenset(("import", "configure", "validate", "undo"))
"""The actions that cannot be undone: holding Backspace must not wipe them out."""

Coding = tuple[int, Sequence[str]]
"""A row and its code ids. With no ids it says "none of these"."""


class Event(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """A Struct, because opening a project reads and checks tens of thousands of them."""

    id: str
    at: float
    """Seconds since 1970, UTC."""
    coder: str
    action: str
    """What the coder would call it: "label", "merge", "import"."""
    labels: Sequence[Coding] = ()
    skips: Sequence[int] = ()
    draw: str = ""
    check: bool = False
    """Whether its labels may vouch for accuracy."""
    suggested: bool = False
    """Whether a suggestion was on screen."""
    codes: Sequence[Mapping[str, Any]] = ()
    """For each code that is added or changed, its id and the fields that change."""
    recode: Sequence[int] = ()
    """Rows to be coded again."""
    notes: Sequence[Mapping[str, Any]] = ()
    """For each segment, its row and a new `memo` or `flag`."""
    settings: Mapping[str, Any] = {}
    frozen: Sequence[Coding] = ()
    """Starts a validation: its random sample, each row with the machine's codes at that time."""
    undo: str = ""
    """The id of the event that this one takes back."""

    @property
    def rows(self) -> list[int]:
        """The rows that it labels or skips."""
        return [*(row for row, _ in self.labels), *self.skips]

    def document(self) -> dict[str, Any]:
        return {name: value for name, value in structs.asdict(self).items() if value}


read_event = json.Decoder(Event).decode
"""From a line of the journal. If that is no event, it raises a ValueError."""


def new_id() -> str:
    """Random, so that two writers never take the same one."""
    return secrets.token_hex(8)
