"""The segment being coded, with the turns around it and any columns that go with it."""

from rich.text import Text

from codelearner.core.corpus.corpus import Corpus, Segment
from codelearner.core.names import folded
from codelearner.tui import lines
from codelearner.tui.widgets.scroller import Scroller

_WIDEST = 110
"""Longer lines are hard to read, however wide the window."""
_TURN_LINES = 2
_BLANK_LINES = 3


class Passage:
    def __init__(self, corpus: Corpus, segment: Segment, show: tuple[str, ...]) -> None:
        self._corpus, self.segment, self.show = corpus, segment, show
        self.scroller = Scroller()
        self._wrapped: dict[tuple[int, int], list[Text]] = {}

    def height(self, width: int, most: int) -> int:
        """The lines that it would like, with a turn on either side if it has them."""
        turns = (self.segment.before is not None) + (self.segment.after is not None)
        return len(self._columns(width)) + len(self._text(width, most)) + turns

    def draw(self, width: int, height: int) -> list[Text]:
        columns, text = self._columns(width), self._text(width, height)
        spare = height - len(columns) - len(text)
        if spare < 0:
            return lines.indented(self.scroller.draw(columns + text, height))
        if not self._corpus.is_transcript:
            # The text starts on the same line each time, so that the eye need not hunt for it.
            above = min(spare, (height - 1) // 3, _BLANK_LINES)
            return lines.indented([Text()] * above + columns + text)
        above = max(min(spare, 1), min(spare - 1, 2 * (height - len(columns)) // 3 - 1))
        before = self._turns("before", width, above)
        after = self._turns("after", width, spare - above)
        marked = [Text.assemble(("> ", lines.KEY), text[0]), *lines.indented(text[1:])]
        gap = [Text()] * (above - len(before))
        return lines.indented(columns + gap + before) + marked + lines.indented(after)

    def _text(self, width: int, height: int) -> list[Text]:
        """A very long text is wrapped only a little further than it has been scrolled."""
        most = 1 << (self.scroller.top + 2 * height + 50).bit_length()
        if (width, most) not in self._wrapped:
            self._wrapped[width, most] = _spoken(self.segment, width, "bold", most)
        return self._wrapped[width, most]

    def _columns(self, width: int) -> list[Text]:
        question = self._corpus.locate(self.segment.row)[0].question
        asked = lines.wrapped(question, width - 4, "cyan", 2) if question else []
        if not self.show:
            return asked
        cells = self._corpus.cells(self.segment.row)
        wanted = set(map(folded, self.show))
        pairs = (f"{name}: {cell}" for name, cell in cells.items() if folded(name) in wanted)
        return asked + [
            line for pair in pairs for line in lines.wrapped(pair, width - 4, "cyan", 2)
        ]

    def _turns(self, side: str, width: int, height: int) -> list[Text]:
        drawn: list[Text] = []
        turn = self.segment
        while len(drawn) < height and (row := getattr(turn, side)) is not None:
            turn = self._corpus.segment(row)
            # The turn that this one answers is worth reading whole.
            most = height if side == "before" and not drawn else _TURN_LINES
            more = _spoken(turn, width, "dim", min(most, height - len(drawn)))
            drawn = more + drawn if side == "before" else drawn + more
        return drawn


def _spoken(segment: Segment, width: int, style: str, most: int) -> list[Text]:
    speaker = f"{segment.speaker.strip()}: " if segment.speaker.strip() else ""
    return lines.wrapped(speaker + segment.text.strip(), min(width - 4, _WIDEST), style, most)
