import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

from codelearner.tui.actions import open_desk
from codelearner.tui.app import CodeLearnerApp
from codelearner.tui.stack import Stack


class Coder:
    """Someone at the app, through Textual's Pilot."""

    def __init__(self, pilot):
        self.pilot, self.stack = pilot, pilot.app.stack

    @property
    def desk(self):
        return self.stack.screens[0].desk

    @property
    def row(self):
        return self.stack.top.row

    @property
    def text(self):
        size = self.pilot.app.size
        return "\n".join(line.plain for line in self.stack.draw(size.width - 2, size.height))

    async def press(self, *keys):
        """Sends them all in one burst. A string in a list is typed a character at a time."""
        for key in keys:
            for name in key[0] if isinstance(key, list) else [key]:
                self.pilot.app.post_message(events.Key(name, name if len(name) == 1 else None))
        await self.pilot.pause(0)

    async def until(self, wanted):
        async with asyncio.timeout(90):
            while not (wanted() if callable(wanted) else wanted in self.text):
                assert self.pilot.app.return_code is None
                await asyncio.sleep(0.02)


@pytest.fixture
def app():
    @asynccontextmanager
    async def run(opening, size=(80, 24), trainer=False):
        """Opens a project, or calls a function that puts the first screen on the stack."""
        stack = Stack()
        opening(stack) if callable(opening) else open_desk(stack, opening)
        if not trainer:
            stack.start = lambda run: None
        async with CodeLearnerApp(stack).run_test(size=size) as pilot:
            yield Coder(pilot)

    return run
