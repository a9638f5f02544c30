"""A window on more lines than there is room for."""

from rich.text import Text


class Scroller:
    def __init__(self) -> None:
        self.top, self._page = 0, 10

    def press(self, key: str) -> bool:
        """Whether the key was one for scrolling."""
        steps = {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page}
        self.top = max(0, self.top + steps.get(key, 0))
        return key in steps

    def draw(self, lines: list[Text], height: int) -> list[Text]:
        if len(lines) <= height:
            self.top = 0
            return lines
        self._page = max(1, height - 1)
        self.top = min(self.top, len(lines) - self._page)
        end = self.top + self._page
        more = "more below: Down, PgDn" if end < len(lines) else "the end: Up, PgUp"
        return [*lines[self.top : end], Text(f"-- {more} --", "yellow")][:height]
