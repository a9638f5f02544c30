"""The Textual shell: it hands keys, in order, to a stack of screens, and draws the top one."""

import asyncio
import gc
import os
import signal
import sys

from textual import events
from textual.app import App, ComposeResult
from textual.worker import WorkerFailed

from codelearner.core.errors import CodeLearnerError, describe
from codelearner.tui.display import shown
from codelearner.tui.stack import Stack
from codelearner.tui.widgets.canvas import Canvas

QUIT_KEYS = ("ctrl+q", "ctrl+c")
_SAME_KEY = {"ctrl+j": "enter", "ctrl+h": "backspace"}


class CodeLearnerApp(App[None], inherit_bindings=False, inherit_css=False):
    """Textual's bindings and modal screens reorder or drop the keys of a burst, so none is used."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self, stack: Stack) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"  # the terminal's own colours, light or dark
        self.stack = stack
        self._canvas = Canvas(stack.draw)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.stack.on_change = self._canvas.redraw
        self.call_after_refresh(self._settle)
        if not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, self.exit)
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            key = event.character if event.is_printable else _SAME_KEY.get(event.key, event.key)
            if key in QUIT_KEYS:
                self.exit()
            elif key:
                self.stack.press(key)
        elif isinstance(event, events.Paste):
            self.stack.paste(event.text)
        else:
            await super().on_event(event)

    def _settle(self) -> None:
        """A garbage collection that went through every label would be felt between two keys."""
        gc.freeze()
        gc.enable()
        self.stack.start(self.run_worker)

    def _hang_up(self) -> None:
        """Keys that have arrived are still saved. Writing to the lost terminal would fail."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        self.call_later(self.exit)

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, which can be participants' words."""
        error = self._exception or RuntimeError()
        cause = error.error if isinstance(error, WorkerFailed) else error
        self.panic(f"CodeLearner crashed. Every label shown as saved is safe. {describe(cause)}")


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise CodeLearnerError("Coding needs a terminal: run this in one, or with 'ssh -t'.")


def run(stack: Stack) -> None:
    from codelearner.tui.terminal import Terminal

    require_terminal()
    app = CodeLearnerApp(stack)
    app.driver_class = Terminal
    app.run(mouse=False)
    for line in stack.parting.values():
        print(shown(line), file=sys.stderr)
    if app.return_code:
        sys.exit(app.return_code)
