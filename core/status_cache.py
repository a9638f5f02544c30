"""The last Status, kept so that `status` and the first screen need not wait for a retrain."""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

from msgspec import DecodeError, json

from codelearner.core import json_bytes
from codelearner.core.disk import project_file, subfolder
from codelearner.core.forecast.status import Status


def load(folder: Path, stamp: str | None = None) -> Status | None:
    """The saved Status, if it is sound and, given a stamp, was made from that state."""
    with suppress(OSError, DecodeError):
        checksum, _, body = (folder / "cache" / "status.jsonl").read_bytes().partition(b"\n")
        if checksum == b"%d" % crc32(body):
            made_from, status = json.decode(body, type=tuple[str, Status])
            return status if stamp in (None, made_from) else None
    return None


def save(folder: Path, stamp: str, status: Status) -> None:
    """A failed or torn write only costs a retrain, and a sync here would hold up a label's."""
    body = json_bytes.compact((stamp, status))
    with suppress(OSError):
        path = project_file(subfolder(folder / "cache") / "status.jsonl")
        path.write_bytes(b"%d\n%b" % (crc32(body), body))
