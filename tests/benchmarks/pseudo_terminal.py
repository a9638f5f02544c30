"""Runs a program for a test or a benchmark: timed, or in a real pseudo-terminal to be read."""

import os
import subprocess
import sys
import time

import pexpect
import pyte

CODELEARNER = [sys.executable, "-m", "codelearner.tui"]

# A child starts with its parent's peak memory, so a small process stands between.
_MEASURE = """
import os, subprocess, sys, time
start, quiet = time.perf_counter(), subprocess.DEVNULL
process = subprocess.Popen(sys.argv[1:], stdout=quiet, stderr=quiet)
_, status, usage = os.wait4(process.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


def measured(*command):
    """The seconds that a command takes by the clock, and its peak megabytes."""
    printed = subprocess.check_output([sys.executable, "-c", _MEASURE, *map(str, command)])
    return tuple(map(float, printed.split()))


class Terminal:
    def __init__(self, command, size=(80, 24), env=None, **spawning):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self._fed = 0
        env = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **(env or {})}
        env.pop("COLUMNS", None), env.pop("LINES", None)
        program, *arguments = map(str, command)
        self.child = pexpect.spawn(program, arguments, dimensions=size[::-1], env=env, **spawning)
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.child.close(force=True)

    @property
    def text(self):
        # pyte would print the tail of a keyboard-protocol request, which real terminals ignore.
        fresh = self.output[self._fed :].replace(b"\x1b[>25u", b"").replace(b"\x1b[<u", b"")
        self._stream.feed(fresh)
        self._fed = len(self.output)
        return "\n".join(self.screen.display)

    def send(self, keys):
        self.child.send(keys)

    def read(self, seconds):
        """Whatever arrives first within that time."""
        try:
            data = self.child.read_nonblocking(1 << 16, seconds)
        except pexpect.TIMEOUT:
            return b""
        self.output += data
        return data

    def wait_for(self, wanted, seconds=60):
        """Until the screen shows a text."""
        self._until(lambda: wanted in self.text, seconds)

    def wait_for_bytes(self, wanted, seconds=60):
        """Until a text is written from now on. It parses nothing, so it can be timed."""
        start = len(self.output)
        self._until(lambda: wanted.encode() in self.output[start:], seconds)

    def wait_for_exit(self):
        self.child.expect(pexpect.EOF, 60)
        self.output += self.child.before
        self.child.wait()
        return self.child.exitstatus

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.child.setwinsize(height, width)

    def _until(self, holds, seconds):
        deadline = time.monotonic() + seconds
        while not holds():
            assert time.monotonic() < deadline, self.text
            self.read(0.1)
