"""Recognising a source file later, so that nothing is written over it."""

import hashlib
import os
import zlib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Origin:
    place: str
    """A digest of its path, which would otherwise travel with a shared project."""
    size: int
    checksum: int

    @classmethod
    def of(cls, path: Path) -> "Origin":
        return cls(_place(path), path.stat().st_size, _checksum(path))

    def is_at(self, path: Path) -> bool:
        """True of the same file after an edit, and after a move."""
        return self.place == _place(path) or (
            self.size == path.stat().st_size and self.checksum == _checksum(path)
        )


def _place(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:32]


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
