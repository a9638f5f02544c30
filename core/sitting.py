"""One coder at work: what is in front of them, and the events that their keys make."""

from collections.abc import Callable, Iterable, Sequence
from numbers import Integral
from typing import Any

from codelearner.core.browsing import coded_as
from codelearner.core.corpus.columns import find, union
from codelearner.core.errors import CodeLearnerError
from codelearner.core.serving import Server, Serving
from codelearner.core.store import edits
from codelearner.core.store.codebook import Codebook, Edit
from codelearner.core.store.events import Draw, Event
from codelearner.core.store.store import Store


class Sitting:
    def __init__(self, store: Store, coder: str) -> None:
        self._store, self.coder = store, coder
        self.server = Server(store, coder)
        self.detour: list[Serving] = []
        """Segments to see before the queue goes on, the next one last."""
        self._queued: list[Serving] = []
        """The segment on screen comes last, after any that undo has brought back."""
        self._hinted: set[int] = set()

    def current(self) -> Serving | None:
        """The segment to code. It stays the same, through retrains, until it is dealt with."""
        if self.detour:
            return self.detour[-1]
        self._store.refresh()
        while self._queued and not self.server.is_open(self._queued[-1]):
            self._queued.pop()
        if not self._queued and (serving := self.server.next()):
            self._queued.append(serving)
        return self._queued[-1] if self._queued else None

    @property
    def on_screen(self) -> int | None:
        """The row last served and not yet dealt with."""
        return next((serving.row for serving in self.detour[-1:] or self._queued[-1:]), None)

    def visit(self, rows: Iterable[int], draw: Draw) -> None:
        """Starts a detour through these rows or, given none, ends the one in progress."""
        self.detour = [Serving(row, draw) for row in rows][::-1]

    def hinted(self, row: int) -> None:
        """Notes that a suggestion was seen, so that this row's label cannot be a check."""
        self._hinted.add(row)

    def is_hinted(self, row: int) -> bool:
        return row in self._hinted

    def label(self, row: int, names: Sequence[str]) -> None:
        row = self._codable(row)
        with self._store.writing():
            serving, suggested = self._serving(row), row in self._hinted
            self._record(
                "label",
                labels=[(row, self._ids(names))],
                draw=serving.draw,
                check=serving.check and not suggested,
                suggested=suggested,
            )
        self._move_past(row)

    def label_all(self, rows: Iterable[int], names: Sequence[str]) -> int:
        """Codes those of the rows that are still uncoded, as one action, and counts them."""
        with self._store.writing() as ledger:
            ids, rows = self._ids(names), dict.fromkeys(map(self._codable, rows))
            labels = [(row, ids) for row in rows if row not in ledger.decisions]
            if labels:
                self._record("code all", labels=labels, draw=Draw.BULK)
        return len(labels)

    def skip(self, row: int) -> None:
        row = self._codable(row)
        serving = self._serving(row)
        self._record("skip", skips=[row], draw=serving.draw, check=serving.check)
        self._move_past(row)

    def note(self, row: int, **change: str | bool) -> None:
        """Sets a segment's `memo` or `flag`."""
        self._record(" and ".join(change), notes=[{"row": self._codable(row), **change}])

    def undo(self) -> Event | None:
        """Takes back this coder's last action, and brings back the segment that it was about."""
        with self._store.writing() as ledger:
            history = ledger.history(self.coder)
            if not history:
                return None
            event = history[-1]
            self._record("undo", undo=event.id)
        if event.action in ("label", "skip"):
            (row,) = event.rows
            if event.suggested:
                self.hinted(row)
            if event.draw in (Draw.REVIEW, Draw.SETTLE, Draw.SEARCH):
                self.detour += [Serving(row, event.draw)] if self.detour else []
            else:
                self.detour = []
                self._queued.append(Serving(row, event.draw, event.check, event.suggested))
        return event

    def edit(self, action: str, change: Callable[[Codebook], list[Edit]]) -> None:
        """Makes a change from `store.edits` to the codebook as it now stands."""
        with self._store.writing() as ledger:
            if changes := change(ledger.codebook):
                self._record(action, codes=changes)

    def split(self, name: str, parts: Sequence[str]) -> None:
        with self._store.writing() as ledger:
            rows = list(coded_as(ledger, ledger.codebook.named(name)))
            self._record("split", codes=edits.split(ledger.codebook, name, parts), recode=rows)
        self.requeue()

    def configure(self, changes: dict[str, Any]) -> None:
        with self._store.writing() as ledger:
            if "show" in changes:
                changes["show"] = self._columns(changes["show"])
            before, settings = ledger.settings, ledger.settings.changed(**changes)
            if before.multi and not settings.multi:
                for decision in ledger.decisions.values():
                    if len(ledger.codebook.resolve(decision.codes)) != 1:
                        raise CodeLearnerError(
                            f"Row {decision.row} has several codes or none: give every label one "
                            "code before switching to one code a segment."
                        )
            if settings != before:
                self._record("configure", settings=changes)
        if (settings.order, settings.suggestions) != (before.order, before.suggestions):
            self.requeue()

    def requeue(self) -> None:
        """Lets go of the segment on screen, because the queue has changed."""
        self._queued = []

    def _serving(self, row: int) -> Serving:
        served = (s for s in (*self.detour[-1:], *self._queued[-1:]) if s.row == row)
        unserved = Draw.OVERLAP if self.server.is_second else Draw.SEARCH
        return next(served, Serving(row, unserved))

    def _move_past(self, row: int) -> None:
        for waiting in (self.detour, self._queued):
            if waiting and waiting[-1].row == row:
                waiting.pop()

    def _record(self, action: str, **parts: Any) -> None:
        self._store.record(self.coder, action, **parts)

    def _codable(self, row: int) -> int:
        corpus = self._store.corpus
        if not (isinstance(row, Integral) and 0 <= row < len(corpus)):
            raise CodeLearnerError(
                f"There is no row {row!r}: rows run from 0 to {len(corpus) - 1}."
            )
        if not corpus.filled[row]:
            raise CodeLearnerError(f"Row {row} is blank: pick a row that has a text.")
        return int(row)

    def _columns(self, names: str | Iterable[str]) -> list[str]:
        columns = union(batch.columns for batch in self._store.corpus.batches)[0]
        names = [names] if isinstance(names, str) else names
        return [columns[find(columns, name, "--show")] for name in names if name]

    def _ids(self, names: Sequence[str]) -> list[str]:
        ledger = self._store.ledger
        if not all(isinstance(name, str) for name in names):
            raise CodeLearnerError("Give each code's name as text: label(row, 'timing', 'venue').")
        codes = list(dict.fromkeys(map(ledger.codebook.named, names)))
        if len(codes) != 1 and not ledger.settings.multi:
            raise CodeLearnerError(
                "This project takes one code a segment: give one, or switch on multi."
            )
        for code in codes:
            if code.retired:
                raise CodeLearnerError(f"{code.name!r} is retired: restore it, or pick another.")
        return [code.id for code in codes]
