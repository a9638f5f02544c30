"""Textual's terminal driver, with its input made fit for a laggy or dropped connection."""

import codecs
import os
import re
import select
import signal

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from codelearner.tui.display import terminal_encoding

_ESCAPE_KEY = "\x1b[27u"
# When keys arrive in a burst, Esc and the key after it would read as one Alt key, and both be lost.
_LONE_ESCAPE = re.compile("\x1b(?!\\[|O[A-DFHMP-Sp-y])")
_ESCAPE_SECONDS = 0.05


class Terminal(LinuxDriver):
    def run_input_thread(self) -> None:
        parser = XTermParser()
        decode = codecs.getincrementaldecoder(terminal_encoding())("replace").decode
        while not self.exit_event.is_set():
            typed = self._read(_ESCAPE_SECONDS)
            while typed.endswith((b"\x1b", b"\x1bO")) and (more := self._read(_ESCAPE_SECONDS)):
                typed += more
            text = _LONE_ESCAPE.sub(_ESCAPE_KEY, decode(typed))
            for event in [*(parser.feed(text) if text else ()), *parser.tick()]:
                self.process_message(event)

    def _read(self, seconds: float) -> bytes:
        if not select.select([self.fileno], [], [], seconds)[0]:
            return b""
        try:
            if typed := os.read(self.fileno, 1 << 16):
                return typed
        except OSError:
            pass
        # The terminal has gone, though not every shell passes on the signal that says so.
        self.exit_event.set()
        os.kill(os.getpid(), signal.SIGHUP)
        return b""
