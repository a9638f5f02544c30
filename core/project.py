"""The one facade for the app, the commands and the simulator. It only delegates.

Modules that need scipy or a file format's library are imported where they are used, so that
opening a project stays quick.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from codelearner.core import status_cache
from codelearner.core.corpus.corpus import Corpus, Segment
from codelearner.core.disk import AnyPath
from codelearner.core.progress import Progress, silently
from codelearner.core.sitting import Sitting
from codelearner.core.snapshot import Snapshot, pace
from codelearner.core.store import edits
from codelearner.core.store.codebook import Codebook
from codelearner.core.store.edits import NewCode
from codelearner.core.store.events import Event
from codelearner.core.store.ledger import Ledger
from codelearner.core.store.settings import Settings
from codelearner.core.store.store import Store, new_store
from codelearner.core.training import Training

if TYPE_CHECKING:
    from codelearner.core.forecast.estimate import Estimate
    from codelearner.core.forecast.status import Status
    from codelearner.core.importing import Receipt
    from codelearner.core.results.coded_table import Summary
    from codelearner.core.results.report import Report

SUFFIX = ".codelearner"
"""Ends the name of a project folder that the user did not name."""


class Project:
    receipt: "Receipt | None" = None
    """What `create` read."""

    def __init__(self, store: Store, coder: str | None = None, cache: AnyPath | None = None):
        self.store = store
        self.coder = store.coder_called(coder)
        self.cache = Path(cache) if cache else store.folder / "cache"
        self.sitting = Sitting(store, self.coder)
        self._trained: str | None = None

    @classmethod
    def create(
        cls,
        folder: AnyPath,
        source: AnyPath | Sequence[AnyPath],
        *,
        codes: Iterable[str | NewCode] | None = None,
        coder: str | None = None,
        cache: AnyPath | None = None,
        progress: Progress = silently,
        **options: Any,
    ) -> Self:
        """Makes a project, whole or not at all. `options` are fields of `Settings` or `Source`."""
        from codelearner.core.importing import Source, bring_in

        chosen = {name: options.pop(name) for name in Settings.names() if name in options}
        codes = edits.names_in(codes) if isinstance(codes, str) else codes or ()
        wanted = [NewCode(code) if isinstance(code, str) else code for code in codes]
        with new_store(Path(folder), Settings(**chosen), coder) as store:
            if wanted:
                store.record(store.creator, "import", codes=edits.load(Codebook({}), wanted))
            receipt = bring_in(store, Source.of(source, **options), store.creator, progress)
        project = cls.open(folder, coder, cache)
        project.receipt = receipt
        return project

    @classmethod
    def open(cls, folder: AnyPath, coder: str | None = None, cache: AnyPath | None = None) -> Self:
        return cls(Store(Path(folder)), coder, cache)

    def close(self) -> None:
        """Frees the model. Every label is on disk already."""
        self.__dict__.pop("_training", None)
        self._trained = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # What it holds

    @property
    def name(self) -> str:
        return self.store.folder.resolve().name.removesuffix(SUFFIX)

    @property
    def corpus(self) -> Corpus:
        return self.store.corpus

    @property
    def ledger(self) -> Ledger:
        return self.store.ledger

    @property
    def settings(self) -> Settings:
        return self.ledger.settings

    @property
    def codebook(self) -> Codebook:
        return self.ledger.codebook

    @property
    def damage(self) -> str | None:
        return self.store.damage

    @property
    def pace(self) -> float | None:
        """The seconds that this coder takes over a label, once that is known."""
        return pace(self.ledger, self.coder)

    def labels(self) -> dict[int, tuple[str, ...]]:
        """Each coded row's current codes."""
        self.store.refresh()
        return {row: self.codebook.names(d.codes) for row, d in self.ledger.decisions.items()}

    def snapshot(self) -> Snapshot:
        self.store.refresh()
        warnings = [self.damage]
        if len(self.ledger.coders) > 1:
            from codelearner.core.results.agreement import below_target

            warnings.append(below_target(self.ledger))
        snapshot = Snapshot.of(self.ledger, self.corpus)
        return replace(snapshot, pace=self.pace, warnings=tuple(filter(None, warnings)))

    # Coding

    def next_segment(self) -> Segment | None:
        serving = self.sitting.current()
        return self.corpus.segment(serving.row) if serving else None

    def label(self, row: int, *codes: str) -> None:
        self.sitting.label(row, codes)

    def label_all(self, rows: Iterable[int], *codes: str) -> int:
        return self.sitting.label_all(rows, codes)

    def skip(self, row: int) -> None:
        self.sitting.skip(row)

    def undo(self) -> Event | None:
        return self.sitting.undo()

    def memo(self, row: int, text: str) -> None:
        self.sitting.note(row, memo=text.strip())

    def flag(self, row: int, on: bool = True) -> None:
        self.sitting.note(row, flag=on)

    def configure(self, **settings: Any) -> None:
        self.sitting.configure(settings)

    def add(
        self, source: AnyPath | Sequence[AnyPath], progress: Progress = silently, **options: Any
    ) -> "Receipt":
        """Adds files as a new batch. `options` are fields of `Source`."""
        from codelearner.core.importing import Source, bring_in

        return bring_in(self.store, Source.of(source, **options), self.coder, progress)

    # The codebook

    def add_code(self, name: str) -> None:
        self.sitting.edit("add code", lambda book: edits.add(book, name))

    def load_codes(self, codes: Iterable[NewCode]) -> None:
        self.sitting.edit("load codes", lambda book: edits.load(book, codes))

    def load_codebook(self, path: AnyPath) -> int:
        """Returns the number of codes in the file."""
        from codelearner.core.codebook_files import read_codebook

        self.load_codes(codes := read_codebook(Path(path)))
        return len(codes)

    def save_codebook(self, path: AnyPath, overwrite: bool = False) -> None:
        from codelearner.core.codebook_files import write_codebook

        write_codebook(self.codebook, Path(path), overwrite, self.corpus.batches)

    def rename_code(self, name: str, new_name: str) -> None:
        self.sitting.edit("rename", lambda book: edits.rename(book, name, new_name))

    def define_code(self, name: str, definition: str) -> None:
        self.sitting.edit("define", lambda book: edits.define(book, name, definition))

    def rekey_code(self, name: str, key: str) -> None:
        self.sitting.edit("re-key", lambda book: edits.rekey(book, name, key))

    def group_code(self, name: str, parent: str) -> None:
        self.sitting.edit("group", lambda book: edits.group(book, name, parent))

    def merge_code(self, name: str, into: str) -> None:
        self.sitting.edit("merge", lambda book: edits.merge(book, name, into))

    def retire_code(self, name: str) -> None:
        self.sitting.edit("retire", lambda book: edits.retire(book, name))

    def restore_code(self, name: str) -> None:
        self.sitting.edit("restore", lambda book: edits.restore(book, name))

    def split_code(self, name: str, *parts: str) -> None:
        self.sitting.split(name, parts)

    # The machine

    def retrain(self, progress: Progress = silently) -> "Status":
        """Trains on the labels so far, waiting for the sentence vectors, and re-ranks the queue."""
        stamp, snapshot = self.store.stamp(), self.snapshot()
        self._trained = None
        self._training.prepare(self.corpus, snapshot, progress)
        status, ranking = self._training.retrain(self.corpus, snapshot)
        self._trained = stamp
        self.sitting.server.rank(ranking)
        status_cache.save(self.store.folder, stamp, status)
        return status

    def status(self, progress: Progress = silently) -> "Status":
        """The Status of the labels so far, retraining only if the saved one is out of date."""
        return status_cache.load(self.store.folder, self.store.stamp()) or self.retrain(progress)

    def trained(self, progress: Progress = silently) -> Training:
        """The machine and Status of the labels so far, retraining only if need be."""
        if self._trained != self.store.stamp():
            self.retrain(progress)
        return self._training

    def machine_codes(self) -> dict[int, tuple[str, ...]]:
        """The last retrain's codes for every segment that is not coded, skipped or blank."""
        training = self._last_trained()
        rows, book = self.snapshot().uncoded(self.corpus), self.codebook
        return {
            row: book.names(id for id in ids if id in book.by_id)
            for row, ids in training.codings(rows.tolist())
        }

    def prevalence(self) -> "dict[str, Estimate]":
        from codelearner.core.results.prevalence import prevalence

        machine = self._last_trained().machine
        return prevalence(machine, snapshot=self.snapshot(), corpus=self.corpus)

    # Results

    def export(self, out: AnyPath, progress: Progress = silently, **options: Any) -> "Summary":
        """Writes every source row with its codes. `options` are fields of `ExportOptions`."""
        from codelearner.core.results.export import ExportOptions, export

        return export(self.store, self.trained, Path(out), ExportOptions(**options), progress)

    def apply(
        self, source: AnyPath, out: AnyPath, progress: Progress = silently, **options: Any
    ) -> "Summary":
        """Codes another file by machine. `options` are fields of `Source` or `TableOptions`."""
        from codelearner.core.results.apply import apply

        return apply(self.store, self.trained, source, Path(out), progress, **options)

    def report(self, by: str | None = None, progress: Progress = silently) -> "Report":
        from codelearner.core.results.report import make_report

        return make_report(self.name, self.store, self.trained, by, progress)

    @cached_property
    def _training(self) -> Training:
        return Training(self.cache)

    def _last_trained(self) -> Training:
        return self._training if self._trained else self.trained()
