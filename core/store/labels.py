"""Which of a segment's labels counts."""

from collections.abc import Sequence

from msgspec import Struct

from codelearner.core.store.events import Draw, Event

Label = tuple[Sequence[str], Event]
"""Code ids, before merges, and the event that gave them."""


class Decision(Struct, frozen=True, gc=False):
    """What a segment's labels come to."""

    row: int
    codes: Sequence[str]
    coder: str
    blind: Sequence[str]
    """The codes as they stood before the model had any say in them."""
    draw: str
    """How the segment was first drawn."""
    check: bool


def decide(row: int, labels: Sequence[Label]) -> Decision:
    """The first coder's latest label, until someone settles a disagreement and takes over."""
    codes, first = labels[0]
    if len(labels) == 1:
        return Decision(row, codes, first.coder, codes, first.draw, first.check)
    coder, blind, prompted = first.coder, codes, False
    for later, event in labels[1:]:
        if event.draw == Draw.SETTLE:
            coder = event.coder
        if event.coder == coder:
            codes = later
            prompted = prompted or event.draw == Draw.REVIEW or event.suggested
            # A split renames what the coder had already decided, with no word from the model.
            if not prompted or event.draw == Draw.RECODE:
                blind = later
    return Decision(row, codes, coder, blind, first.draw, first.check)


def opinions(labels: Sequence[Label]) -> dict[str, Sequence[str]]:
    """Each coder's latest codes before any adjudication, the first coder first."""
    latest = {}
    for codes, event in labels:
        if event.draw == Draw.SETTLE:
            break
        latest[event.coder] = codes
    return latest
