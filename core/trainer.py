"""Trains in another process, so that no key waits. The latest request to retrain wins."""

import asyncio
import os
import pickle
import socket
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from codelearner.core.forecast.status import Status
from codelearner.core.project import Project
from codelearner.core.store.labels import Decision
from codelearner.core.trainer_messages import LENGTH, Reply, Retrain, frame

_LONGEST_PAUSE = 60
_AFTER_PAINT_SECONDS = 0.01
_THREADS = str(max(1, min(2, (os.cpu_count() or 1) - 1)))
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")


class Trainer:
    """The app's end of the pipe. All of it runs on the app's event loop."""

    def __init__(
        self, project: Project, on_status: Callable[[Status], None], on_note: Callable[[str], None]
    ) -> None:
        """`on_note` is told what is going on in the background, or what went wrong there."""
        self._project, self._on_status, self._on_note = project, on_status, on_note
        self.process: subprocess.Popen[bytes] | None = None
        self._requests: asyncio.StreamWriter | None = None
        self._due = True
        self._questions: deque[tuple[tuple[str, tuple[Any, ...]], Callable[[Any], None]]] = deque()
        self._waiting: Callable[[Any], None] | None = None
        self._sent: tuple[Decision, ...] = ()
        self._failures = 0

    @property
    def is_training(self) -> bool:
        return self._due or self._waiting == self._retrained

    def retrain(self) -> None:
        self._due = True
        self._send_soon()

    def ask(self, method: str, *arguments: Any, then: Callable[[Any], None]) -> None:
        """Calls a method of `Training` after any retrain that is due. A failure answers None."""
        self._questions.append(((method, arguments), then))
        self._send_soon()

    async def run(self) -> None:
        """Keeps a trainer process alive until this is cancelled."""
        while True:
            with suppress(OSError, asyncio.IncompleteReadError):
                await self._serve()
            self._answer(None)
            self._due = True
            self._on_note("The trainer stopped, and is being restarted. Your labels are safe.")
            await asyncio.sleep(min(2**self._failures - 1, _LONGEST_PAUSE))
            self._failures += 1

    async def _serve(self) -> None:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            command = [sys.executable, "-P", "-m", "codelearner.core.trainer_process"]
            process = self.process = subprocess.Popen(
                [*command, self._project.store.folder, self._project.cache],
                stdin=theirs.fileno(),
                stdout=theirs.fileno(),
                stderr=subprocess.DEVNULL,
                env=dict.fromkeys(_THREAD_LIMITS, _THREADS) | dict(os.environ),
                process_group=0,  # in a session of its own, its niceness would count for nothing
            )
            theirs.close()
            try:
                replies, self._requests = await asyncio.open_connection(sock=ours)
                self._sent = ()
                self._send_next()
                while True:
                    (size,) = LENGTH.unpack(await replies.readexactly(LENGTH.size))
                    self._receive(*pickle.loads(await replies.readexactly(size)))
            finally:
                if self._requests:
                    self._requests.transport.abort()
                self._requests = None
                process.kill()
                process.wait()

    def _send_soon(self) -> None:
        """The key that asked is answered on screen first."""
        if self._requests:
            asyncio.get_running_loop().call_later(_AFTER_PAINT_SECONDS, self._send_next)

    def _send_next(self) -> None:
        """The snapshot is taken only when the process is free, so it is always the latest."""
        if self._waiting or not self._requests:
            return
        request: object
        if self._due:
            project, self._due, self._waiting = self._project, False, self._retrained
            stamp, snapshot = project.store.stamp(), project.snapshot()
            batches = [batch.folder for batch in project.corpus.batches]
            request = Retrain.after(self._sent, stamp, snapshot, batches)
            self._sent = snapshot.decisions
        elif self._questions:
            request, self._waiting = self._questions.popleft()
        else:
            return
        self._requests.write(frame(request))

    def _receive(self, kind: Reply, content: Any) -> None:
        if kind == Reply.NOTE:
            self._on_note(content)
        elif kind == Reply.PREPARED:
            self._due = True
            self._on_note("")
        elif kind == Reply.FAILED:
            self._answer(None)
            self._on_note(content)
        else:
            self._answer(content)
        self._send_next()

    def _answer(self, content: Any) -> None:
        then, self._waiting = self._waiting, None
        if then:
            then(content)

    def _retrained(self, result: tuple[Status, list[int]] | None) -> None:
        if result:
            status, ranking = result
            self._failures = 0
            self._on_note("")
            self._project.sitting.server.rank(ranking)
            self._on_status(status)
