"""The app's only Textual widget. It sends the terminal just the lines that have changed."""

from collections.abc import Callable

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

_MARGIN = 1
_PLAIN = Style(color="default", bgcolor="default")


class Canvas(Widget, inherit_css=False):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], list[Text]]) -> None:
        super().__init__()
        self._draw = draw
        self.lines: list[Text] = []
        self._is_due = False

    def redraw(self) -> None:
        """A burst of keys is drawn once, after the keys that have already arrived."""
        if not self._is_due:
            self._is_due = True
            self.app.call_later(self._update)

    def on_resize(self) -> None:
        self._update()

    def render_line(self, y: int) -> Strip:
        if not self.lines:
            self.lines = self._drawn()
        line = self.lines[y] if y < len(self.lines) else Text()
        console, width = self.app.console, self.size.width
        # Rich leaves out a line's own style where it has no spans.
        style = _PLAIN + console.get_style(line.style or "none")
        parts = [Segment(" " * _MARGIN, _PLAIN), *Segment.apply_style(line.render(console), style)]
        return Strip(Segment.adjust_line_length(parts, width, _PLAIN), width)

    def _drawn(self) -> list[Text]:
        return self._draw(max(1, self.size.width - 2 * _MARGIN), self.size.height)

    def _update(self) -> None:
        self._is_due, before, self.lines = False, self.lines, self._drawn()
        changed = [
            Region(0, y, self.size.width, 1)
            for y, line in enumerate(self.lines)
            if y >= len(before) or _differ(line, before[y])
        ]
        if changed:
            self.refresh(*changed)


def _differ(one: Text, other: Text) -> bool:
    return one is not other and (one != other or one.style != other.style)
