"""The state that the events add up to. Each event, undo included, costs only what it touches."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from codelearner.core.store.codebook import Codebook, Edit
from codelearner.core.store.events import LASTING, Draw, Event
from codelearner.core.store.labels import Decision, Label, decide
from codelearner.core.store.settings import Settings


@dataclass(frozen=True)
class Note:
    memo: str = ""
    flag: bool = False


class Ledger:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.events: dict[str, Event] = {}
        """The events in force, by id, oldest first."""
        self.labels: dict[int, list[Label]] = {}
        self.decisions: dict[int, Decision] = {}
        """By row, in the order in which they were coded."""
        self.skips: dict[int, list[Event]] = {}
        self.notes: dict[int, Note] = {}
        self.validations: list[Event] = []
        self.added_after: dict[str, int] = {}
        """By code id, how many segments had been coded when it was added."""
        self.revision = 0
        """Goes up when rows may have joined a queue again: by an undo, a split or a validation."""
        self._drawn: dict[tuple[str, str], int] = defaultdict(int)
        self._recodes: dict[int, list[Event]] = {}
        self._undoable: dict[str, list[Event]] = defaultdict(list)
        self._note_events: dict[int, list[Event]] = {}
        self._code_events: list[Event] = []
        self._births: dict[str, Edit] = {}
        self._uses: dict[str, int] = defaultdict(int)
        self._codebook: Codebook | None = None

    def apply(self, event: Event) -> None:
        """Opening a project runs this for every label, so a plain one is given little to do."""
        if event.undo:
            target = self.events.get(event.undo)
            if target and target.action not in LASTING and target.coder == event.coder:
                self._revert(target)
            return
        if event.id in self.events:
            return
        if (
            event.settings
            or event.codes
            or event.skips
            or event.notes
            or event.recode
            or event.frozen
            or self._recodes
        ):
            self._apply_other_parts(event)
        for row, codes in event.labels:
            labels = self.labels.setdefault(row, [])
            labels.append((codes, event))
            self.decisions[row] = decide(row, labels)
            for id in codes:
                self._uses[id] += 1
                if self._codebook and id not in self._codebook.by_id:
                    self._codebook = None
        if event.action not in LASTING:
            self._undoable[event.coder].append(event)
        self._drawn[event.coder, event.draw] += len(event.labels) + len(event.skips)
        self.events[event.id] = event

    def _apply_other_parts(self, event: Event) -> None:
        if event.settings:
            self.settings = self.settings.changed(**event.settings)
        if event.codes:
            self._codebook = self.codebook.edited(event.codes)
            self._code_events.append(event)
            for edit in event.codes:
                self._births.setdefault(edit["id"], edit)
                self.added_after.setdefault(edit["id"], len(self.decisions))
        for row in event.skips:
            self.skips.setdefault(row, []).append(event)
        for note in event.notes:
            self._note_events.setdefault(note["row"], []).append(event)
            self._settle_note(note["row"])
        for row in self._recoding(event):
            self._recodes.setdefault(row, []).append(event)
        if event.frozen:
            self.validations.append(event)
        if event.recode or event.frozen:
            self.revision += 1

    @property
    def codebook(self) -> Codebook:
        """A code that labels use lives on, even if its making was undone or its line damaged."""
        if self._codebook is None:
            edits = [edit for event in self._code_events for edit in event.codes]
            made = {edit["id"] for edit in edits if self._births.get(edit["id"]) is edit}
            made &= {id for id, birth in self._births.items() if "name" in birth}
            orphans = [
                {"id": id, "name": self._births.get(id, {}).get("name", f"unnamed {id[:6]}")}
                for id, uses in self._uses.items()
                if uses and id not in made
            ]
            self._codebook = Codebook({}).edited([*orphans, *edits]).untangled()
        return self._codebook

    @property
    def skipped(self) -> list[int]:
        """The rows set aside and still uncoded. A second coder's skip binds nobody else."""
        return [row for row in self.skips if self.is_skipped(row)]

    def is_skipped(self, row: int) -> bool:
        skips = self.skips.get(row, ())
        return row not in self.decisions and any(event.draw != Draw.OVERLAP for event in skips)

    def answers(self, row: int) -> list[Event]:
        """The events that labelled or skipped a row."""
        return [*self.skips.get(row, ()), *(event for _, event in self.labels.get(row, ()))]

    def drawn(self, coder: str, *draws: str) -> int:
        """How many segments that were drawn in these ways a coder has labelled or skipped."""
        return sum(self._drawn.get((coder, draw), 0) for draw in draws)

    @property
    def coders(self) -> list[str]:
        """Everyone who has labelled or skipped, the first coder first."""
        return list(dict.fromkeys(coder for (coder, _), count in self._drawn.items() if count))

    @property
    def to_recode(self) -> list[int]:
        return [row for row in self._recodes if self.needs_recoding(row)]

    def needs_recoding(self, row: int) -> bool:
        """Whether its code was split, and it has been neither recoded nor passed over since."""
        events = self._recodes.get(row)
        return bool(events and events[-1].recode) and row in self.decisions

    def history(self, coder: str) -> list[Event]:
        """What this coder can still undo, oldest first."""
        return self._undoable[coder]

    def _revert(self, event: Event) -> None:
        del self.events[event.id]
        self.revision += 1
        _drop(self._undoable[event.coder], event)
        self._drawn[event.coder, event.draw] -= len(event.labels) + len(event.skips)
        if event.codes:
            _drop(self._code_events, event)
            self._codebook = None
        for row, codes in event.labels:
            for id in codes:
                self._uses[id] -= 1
                if not self._uses[id]:
                    self._codebook = None
            if labels := [label for label in self.labels.get(row, ()) if label[1] is not event]:
                self.labels[row], self.decisions[row] = labels, decide(row, labels)
            elif row in self.labels:
                del self.labels[row], self.decisions[row]
        for row in event.skips:
            _drop(self.skips[row], event)
        for row in self._recoding(event):
            self._recodes[row] = [other for other in self._recodes[row] if other is not event]
        for note in event.notes:
            _drop(self._note_events[note["row"]], event)
            self._settle_note(note["row"])

    def _recoding(self, event: Event) -> Sequence[int]:
        """The rows whose recoding an event asks for, or answers."""
        if event.recode or not self._recodes or event.draw == Draw.OVERLAP:
            return event.recode
        return [row for row in event.rows if row in self._recodes]

    def _settle_note(self, row: int) -> None:
        note = Note()
        for change in (c for event in self._note_events[row] for c in event.notes):
            if change["row"] == row:
                note = replace(note, **{k: v for k, v in change.items() if k != "row"})
        self.notes[row] = note
        if note == Note():
            del self.notes[row]


def _drop(events: list[Event], event: Event) -> None:
    """Looks from the end, which is where an undone event nearly always is."""
    del events[next(i for i in reversed(range(len(events))) if events[i] is event)]
