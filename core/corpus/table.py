"""What every reader returns: rows of text cells under a header."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[str, ...]
    rows: Iterable[list[str]]
    """Read once. Each row has one cell a column, as typed."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """How it was read, for the user: encoding, separator, sheet."""


@dataclass(frozen=True)
class Roles:
    """Which column, by position, holds what."""

    text: int
    group: int | None = None
    speaker: int | None = None
