"""The last Status, kept so that `status` and the first screen need not wait for a retrain."""

import hashlib
from contextlib import suppress
from pathlib import Path

import orjson

from codelearner.core.disk import file_mode, subfolder, whole_file
from codelearner.core.errors import CodeLearnerError
from codelearner.core.forecast.status import Status

_UNUSABLE = (OSError, ValueError, KeyError, TypeError, AttributeError, CodeLearnerError)


def load(folder: Path, stamp: str | None = None) -> Status | None:
    """The saved Status, if it is sound and, given a stamp, was made from that state."""
    with suppress(*_UNUSABLE):
        digest, body = (folder / "cache" / "status.jsonl").read_bytes().split(b"\n", 1)
        saved = orjson.loads(body)
        if digest == _digest(body) and stamp in (None, saved["stamp"]):
            return Status.from_document(saved["status"])
    return None


def save(folder: Path, stamp: str, status: Status) -> None:
    """A project that cannot be written to, or a full disk, only costs the next retrain."""
    body = orjson.dumps({"stamp": stamp, "status": status.document()})
    with suppress(OSError, CodeLearnerError):
        cache = subfolder(folder / "cache")
        with whole_file(cache / "status.jsonl", file_mode(cache)) as draft:
            draft.write_bytes(_digest(body) + b"\n" + body)


def _digest(body: bytes) -> bytes:
    return orjson.dumps(hashlib.sha256(body).hexdigest())
