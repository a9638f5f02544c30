"""The trainer's own process. It never opens the store, and it ends when the app does."""

import os
import pickle
import sys
import time
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import Any, BinaryIO

from codelearner.core import status_cache
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.errors import describe
from codelearner.core.snapshot import Snapshot
from codelearner.core.store.labels import Decision
from codelearner.core.trainer_messages import LENGTH, Reply, Retrain, frame
from codelearner.core.training import Training

_NICENESS = 10
_PATIENCE_SECONDS = 4
"""Cached vectors are ready within this, and a figure from before them would only flicker."""
_NOTE_SECONDS = 1


class Worker:
    def __init__(self, folder: Path, cache: Path, replies: BinaryIO) -> None:
        self._folder, self._replies = folder, replies
        self._training = Training(cache)
        self._lock = Lock()
        self._prepared_for: object = None
        self._decisions: tuple[Decision, ...] = ()
        self._noted = ("", 0.0)

    def handle(self, request: Any) -> None:
        try:
            if isinstance(request, Retrain):
                self._send(Reply.ANSWER, self._retrain(request))
            else:
                method, arguments = request
                self._send(Reply.ANSWER, getattr(self._training, method)(*arguments))
        except Exception as error:
            self._send(Reply.FAILED, f"Training failed, but coding can go on. {describe(error)}")

    def _retrain(self, request: Retrain) -> object:
        snapshot = request.whole(self._decisions)
        self._decisions = snapshot.decisions
        corpus, settings = Corpus(request.batches), snapshot.settings
        if (wanted := (settings.learner, settings.encoder, len(corpus))) != self._prepared_for:
            self._prepared_for, self._too_late = wanted, Event()
            self._preparing = Thread(target=self._prepare, args=(corpus, snapshot), daemon=True)
            self._preparing.start()
            self._preparing.join(_PATIENCE_SECONDS)
            self._too_late.set()
        is_final = not self._preparing.is_alive()
        status, ranking = self._training.retrain(corpus, snapshot)
        # One made without the vectors will do for a first screen, but never for `status`.
        status_cache.save(self._folder, request.stamp if is_final else "provisional", status)
        return status, ranking

    def _prepare(self, corpus: Corpus, snapshot: Snapshot) -> None:
        try:
            self._training.prepare(corpus, snapshot, self._progress)
        except Exception as error:
            self._send(Reply.NOTE, f"No sentence vectors. {describe(error)}")
        else:
            if self._too_late.is_set():
                self._send(Reply.PREPARED, None)

    def _progress(self, task: str, done: int, total: int) -> None:
        last_task, at = self._noted
        if task != last_task or time.monotonic() - at > _NOTE_SECONDS:
            self._noted = task, time.monotonic()
            self._send(Reply.NOTE, f"{task}: {done / total:.0%}" if total else task)

    def _send(self, kind: Reply, content: object) -> None:
        with self._lock:
            self._replies.write(frame((kind, content)))
            self._replies.flush()


def _listen(requests: SimpleQueue[Any]) -> None:
    """The pipe closes however the app ends, even by `kill -9`."""
    try:
        while header := sys.stdin.buffer.read(LENGTH.size):
            requests.put(pickle.loads(sys.stdin.buffer.read(*LENGTH.unpack(header))))
    finally:
        os._exit(0)


def main(folder: str, cache: str) -> None:
    os.nice(_NICENESS)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library that prints must not garble the replies
    requests: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    worker = Worker(Path(folder), Path(cache), replies)
    while True:
        worker.handle(requests.get())


if __name__ == "__main__":
    main(*sys.argv[1:])
