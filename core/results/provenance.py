"""What was done to get a project's figures, so that they can be described and reproduced."""

import hashlib
import platform
from collections import Counter
from dataclasses import dataclass
from importlib.metadata import version

from codelearner.core.disk import explained
from codelearner.core.store.events import Draw
from codelearner.core.store.settings import Settings
from codelearner.core.store.store import JOURNAL, Store

_PACKAGES = ("codelearner", "numpy", "scipy", "scikit-learn", "onnxruntime", "tokenizers")


@dataclass(frozen=True)
class SourceFile:
    name: str
    rows: int
    segments: int
    sha256: str
    """Of its cells as they were read, so the same table has the same hash in any format."""


@dataclass(frozen=True)
class Provenance:
    sources: tuple[SourceFile, ...]
    coders: dict[str, int]
    """How many segments each has coded."""
    draws: dict[str, int]
    """The coded segments, by how each was first drawn."""
    imported_checks: int
    suggested: int
    """Segments coded with a suggestion on screen."""
    reviewed: int
    """Segments coded again because the model doubted their label."""
    settled: int
    settings: Settings
    features: str
    journal_sha256: str
    versions: dict[str, str]


def provenance(store: Store, features: str) -> Provenance:
    ledger = store.ledger
    histories = [[event for _, event in labels] for labels in ledger.labels.values()]
    decisions = ledger.decisions.values()
    with explained("read", store.folder / JOURNAL):
        digest = hashlib.sha256((store.folder / JOURNAL).read_bytes()).hexdigest()
    return Provenance(
        tuple(SourceFile(b.name, b.size, b.segments, b.sha256) for b in store.corpus.batches),
        dict(Counter(c for events in histories for c in dict.fromkeys(e.coder for e in events))),
        dict(Counter(str(decision.draw) for decision in decisions).most_common()),
        sum(decision.check and decision.draw == Draw.IMPORT for decision in decisions),
        sum(any(e.suggested and e.draw != Draw.REVIEW for e in events) for events in histories),
        sum(any(e.draw == Draw.REVIEW for e in events) for events in histories),
        sum(any(e.draw == Draw.SETTLE for e in events) for events in histories),
        ledger.settings,
        features,
        digest,
        {name: version(name) for name in _PACKAGES} | {"Python": platform.python_version()},
    )
