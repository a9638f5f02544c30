"""What passes down the private pipes between the app and its trainer process."""

import pickle
import struct
from dataclasses import replace
from enum import Enum, auto
from itertools import compress, count
from operator import is_not
from pathlib import Path
from typing import NamedTuple

from codelearner.core.snapshot import Snapshot
from codelearner.core.store.labels import Decision

LENGTH = struct.Struct("!Q")


class Retrain(NamedTuple):
    """Any other request is the name of a `Training` method and its arguments."""

    stamp: str
    snapshot: Snapshot
    """Without the decisions that the trainer has already: packing them all would hold up a key."""
    kept: int
    """How many of those there are."""
    batches: list[Path]

    @classmethod
    def after(
        cls, sent: tuple[Decision, ...], stamp: str, snapshot: Snapshot, batches: list[Path]
    ) -> "Retrain":
        now = snapshot.decisions
        kept = next(compress(count(), map(is_not, sent, now)), min(len(sent), len(now)))
        return cls(stamp, replace(snapshot, decisions=now[kept:]), kept, batches)

    def whole(self, sent: tuple[Decision, ...]) -> Snapshot:
        return replace(self.snapshot, decisions=sent[: self.kept] + self.snapshot.decisions)


class Reply(Enum):
    ANSWER = auto()
    FAILED = auto()
    NOTE = auto()
    PREPARED = auto()
    """The sentence vectors have become ready since the last retrain."""


def frame(message: object) -> bytes:
    body = pickle.dumps(message)
    return LENGTH.pack(len(body)) + body
