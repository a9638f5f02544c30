"""A project's folder: its manifest, its batches and its journal."""

import gc
import getpass
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import json

from codelearner.core import json_bytes
from codelearner.core.corpus.batch import Batch, write_batch
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.corpus.table import Roles, Table
from codelearner.core.disk import explained, file_mode, project_file, subfolder, sync, whole_folder
from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import folded
from codelearner.core.store.events import Event, new_id, read_event
from codelearner.core.store.journal import Journal
from codelearner.core.store.ledger import Ledger
from codelearner.core.store.settings import Settings

FORMAT = 1
MANIFEST = "project.json"
JOURNAL = "journal.jsonl"


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading a long journal makes no garbage, and looking for some would double its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Store:
    def __init__(self, folder: Path) -> None:
        """Opens a project, changing nothing. The journal is read when first needed."""
        self.folder = folder
        with explained("read", folder):
            if not folder.exists():
                raise CodeLearnerError(f"There is no {folder}: check the path.")
            if not (folder / MANIFEST).is_file():
                raise CodeLearnerError(
                    f"{folder} is not a project: check the path, or make one with "
                    "'codelearner init'."
                )
            try:
                manifest = json.decode((folder / MANIFEST).read_bytes())
                if manifest["format"] > FORMAT:
                    raise CodeLearnerError(
                        f"{folder} was made by a newer CodeLearner (format {manifest['format']}): "
                        "upgrade to open it."
                    )
                self.creator: str = manifest["creator"]
                self._first_settings = Settings(**manifest["settings"])
                self.corpus = self._read_corpus()
            except (ValueError, KeyError, TypeError) as error:
                raise CodeLearnerError(
                    f"{folder} has a damaged {MANIFEST} or batch.json: restore it from a backup. "
                    f"The labels are in {JOURNAL}, untouched."
                ) from error
        self._journal = Journal(folder / JOURNAL)
        self._lines: list[bytes] | None = None
        self._ledger = Ledger(self._first_settings)
        self._applied = 0
        self._damaged: list[int] = []

    @property
    def ledger(self) -> Ledger:
        """The state as of the last `refresh` or `record`."""
        if self._lines is None:
            self.refresh()
        return self._ledger

    @property
    def damage(self) -> str | None:
        """A message about journal lines that could not be read. All the others are in force."""
        if not (self.ledger and self._damaged):
            return None
        lines = ", ".join(map(str, self._damaged[:10])) + (", ..." if self._damaged[10:] else "")
        return (
            f"{self.folder / JOURNAL} is damaged at line {lines}. Every other line was read: "
            "mend or delete what is damaged, and code any missing segment again."
        )

    def coder_called(self, name: str | None) -> str:
        """With no name, the folder's owner carries on the creator's work, wherever it has moved."""
        if not (name := " ".join((name or "").split())):
            if self.folder.stat().st_uid == os.getuid():
                return self.creator
            name = getpass.getuser()
        known = (self.creator, *self.ledger.coders)
        return next((coder for coder in known if folded(coder) == folded(name)), name)

    def stamp(self) -> str:
        """Changes whenever the journal or the batches do. It reads no event."""
        with explained("read", self.folder / JOURNAL):
            journal = (self.folder / JOURNAL).stat()
            return f"{self._count_batches()}-{journal.st_size}-{journal.st_mtime_ns}"

    @_collector_paused()
    def refresh(self) -> None:
        """Takes in what this or any other process has written since."""
        storage = self._journal.storage
        storage.catch_up()
        if storage.lines is not self._lines:
            self._lines, self._applied, self._damaged = storage.lines, 0, []
            self._ledger = Ledger(self._first_settings)
        if self._batch_folder(len(self.corpus.batches)).exists():
            self.corpus = self._read_corpus()
        for number, line in enumerate(storage.lines[self._applied :], self._applied + 1):
            try:
                self._ledger.apply(self._event(line))
            except (TypeError, ValueError, KeyError, CodeLearnerError):
                self._damaged.append(number)
        self._applied = len(storage.lines)

    @contextmanager
    def writing(self) -> Iterator[Ledger]:
        """The latest state, which no other writer changes until the block ends."""
        with self._journal.storage.lock.held():
            self.refresh()
            yield self._ledger

    def record(self, coder: str, action: str, **parts: Any) -> Event:
        """Saves one event, with `parts` as its fields. It is on disk when this returns."""
        event = Event(new_id(), round(time.time(), 3), coder, action, **parts)
        try:
            self._journal.insert(event.document())
        except (TypeError, UnicodeError) as error:
            raise CodeLearnerError(f"Cannot save that ({error}): use plain text.") from error
        self.refresh()
        return event

    @contextmanager
    def adding(self, table: Table, roles: Roles) -> Iterator[tuple[Batch, int]]:
        """Adds a batch, and yields it with its first row, for any labels to be recorded.

        If the block fails, the batch is taken away again.
        """
        staged = self.folder / "batches" / f".new-{new_id()}"
        with whole_folder(staged) as draft:
            write_batch(draft, table, roles)
            shutil.copymode(draft.parent, draft)
            for path in draft.iterdir():
                path.chmod(file_mode(draft))
                os.chown(path, -1, draft.parent.stat().st_gid)
        try:
            with self.writing():
                before, applied = self.corpus, self._applied
                folder = staged.rename(self._batch_folder(len(before.batches)))
                sync(folder.parent)
                self.refresh()
                try:
                    yield self.corpus.batches[-1], len(before)
                except BaseException:
                    if self._applied == applied:  # else saved labels point at its rows
                        self.corpus = before
                        folder.rename(staged)
                    raise
        finally:
            shutil.rmtree(staged, ignore_errors=True)

    def share(self, group: str) -> None:
        """Lets the members of a Unix group read and code the project."""
        try:
            with explained("share", self.folder):
                for path in [self.folder, *self.folder.rglob("*")]:
                    shutil.chown(path, group=group)
                    path.chmod(0o2770 if path.is_dir() else 0o660)
        except LookupError as error:
            raise CodeLearnerError(f"There is no group {group!r}: 'groups' lists yours.") from error

    def _event(self, line: bytes) -> Event:
        event, size = read_event(line), self.corpus.starts[-1]
        for row, _ in event.labels or event.frozen:
            if not 0 <= row < size:
                raise ValueError(row)
        for row in event.skips or event.recode:
            if not 0 <= row < size:
                raise ValueError(row)
        return event

    def _batch_folder(self, index: int) -> Path:
        return self.folder / "batches" / str(index)

    def _read_corpus(self) -> Corpus:
        return Corpus([self._batch_folder(index) for index in range(self._count_batches())])

    def _count_batches(self) -> int:
        return sum(path.name.isdigit() for path in (self.folder / "batches").iterdir())


@contextmanager
def new_store(folder: Path, settings: Settings, creator: str | None = None) -> Iterator[Store]:
    """Yields an empty store to fill. It appears at `folder` only if the block succeeds."""
    with explained("write", folder):
        if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
            raise CodeLearnerError(
                f"{folder} already exists: pick another name, or open it with 'codelearner code'."
            )
        folder.parent.mkdir(parents=True, exist_ok=True)
    manifest = {
        "format": FORMAT,
        "creator": creator or getpass.getuser(),
        "created": round(time.time(), 3),
        "settings": settings,
    }
    with whole_folder(folder.resolve()) as draft:
        project_file(draft / MANIFEST).write_bytes(json_bytes.indented(manifest))
        project_file(draft / JOURNAL)
        subfolder(draft / "batches")
        yield Store(draft)
