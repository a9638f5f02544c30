"""What passes down the private pipes between the app and its trainer process."""

import pickle
import struct
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from codelearner.core.snapshot import Snapshot

LENGTH = struct.Struct("!Q")


class Retrain(NamedTuple):
    """Any other request is the name of a `Training` method and its arguments."""

    stamp: str
    snapshot: Snapshot
    batches: list[Path]


class Reply(Enum):
    ANSWER = auto()
    FAILED = auto()
    NOTE = auto()
    PREPARED = auto()
    """The sentence vectors have become ready since the last retrain."""


def frame(message: object) -> bytes:
    body = pickle.dumps(message)
    return LENGTH.pack(len(body)) + body
