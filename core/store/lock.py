"""The lock that keeps other writers out of a journal. The system frees it if its holder dies."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from codelearner.core.disk import explained, project_file
from codelearner.core.errors import NotSavedError

_PATIENCE_SECONDS = 5
_POLL_SECONDS = 0.002


class Lock:
    """Its holder may take it again. This is on every key's path, so it is one system call."""

    def __init__(self, path: Path) -> None:
        self._path, self._among_threads, self._is_held = path, RLock(), False

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._among_threads, explained("save to", self._path.parent, NotSavedError):
            if self._is_held:
                yield
                return
            with project_file(self._path).open("r+b", buffering=0) as file:
                self._wait_for(file.fileno())
                self._is_held = True
                try:
                    yield
                finally:
                    self._is_held = False

    def _wait_for(self, descriptor: int) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                time.sleep(_POLL_SECONDS)
        raise NotSavedError(
            f"Another program has been writing to {self._path.parent} for "
            f"{_PATIENCE_SECONDS} seconds: let it finish, or end it, and try again."
        )
