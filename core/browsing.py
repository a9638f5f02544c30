"""Finding segments by their words and by what coders have done with them."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from codelearner.core.names import folded
from codelearner.core.store.codebook import Code
from codelearner.core.store.ledger import Ledger
from codelearner.core.store.store import Store


class Scope(StrEnum):
    ALL = "all segments"
    UNCODED = "uncoded"
    CODED = "coded"
    FLAGGED = "flagged"
    MEMOS = "with a memo"
    SKIPPED = "skipped"


def find(store: Store, words: str = "", scope: Scope | Code = Scope.ALL) -> Iterator[int]:
    """Rows, found only as they are read, so that a first page of a million comes at once."""
    corpus, ledger, needle = store.corpus, store.ledger, folded(words)
    if scope in (Scope.ALL, Scope.UNCODED):
        rows = corpus.search(words) if needle else range(len(corpus))
        coded = ledger.decisions if scope == Scope.UNCODED else ()
        return (row for row in rows if corpus.filled[row] and row not in coded)
    marked = sorted(_marked(ledger, scope))
    return (row for row in marked if not needle or needle in folded(corpus.segment(row).text))


def coded_as(ledger: Ledger, code: Code) -> Iterator[int]:
    """The rows that have a code, in the order in which they were coded."""
    book = ledger.codebook
    ids = {id for id in book.by_id if book.resolve([id])[0].id == code.id}
    return (row for row, decision in ledger.decisions.items() if not ids.isdisjoint(decision.codes))


def _marked(ledger: Ledger, scope: Scope | Code) -> Iterable[int]:
    match scope:
        case Code():
            return coded_as(ledger, scope)
        case Scope.FLAGGED:
            return (row for row, note in ledger.notes.items() if note.flag)
        case Scope.MEMOS:
            return (row for row, note in ledger.notes.items() if note.memo)
        case Scope.SKIPPED:
            return ledger.skipped
    return ledger.decisions
