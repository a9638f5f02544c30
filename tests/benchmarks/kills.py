"""Kills a process at random moments while it labels, undoes, merges codes and exports.

    python tests/benchmarks/kills.py [KILLS]

The victim says what state each action should lead to, does it, and says that it is done. After a
kill the project must hold the last state acknowledged, or the one that was under way.
"""

import csv
import json
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import codelearner.core.results.export  # noqa: F401 (loaded once, not in every victim)
from codelearner.core import Project

ROWS = 400


def state(project):
    codes = [code.name for code in project.codebook.active]
    return {"codes": codes, "labels": {str(row): name for row, (name,) in project.labels().items()}}


def work(folder, rng, say):
    """Never returns. Undo goes back no further than this process's own actions."""
    project = Project.open(folder)
    past = [state(project)]
    while True:
        now, action = (
            past[-1],
            rng.choices(["label", "undo", "add", "merge", "export"], [8, 3, 1, 1, 1])[0],
        )
        codes, labels = now["codes"], now["labels"]
        row, (code, other) = rng.randrange(ROWS), rng.sample(codes, 2)
        if action == "label":
            past.append({"codes": codes, "labels": {**labels, str(row): code}})
            step = (project.label, row, code)
        elif action == "undo" and past[1:]:
            past.pop()
            step = (project.undo,)
        elif action == "add" and len(codes) < 8:
            past.append({"codes": [*codes, f"code {rng.random()}"], "labels": labels})
            step = (project.add_code, past[-1]["codes"][-1])
        elif action == "merge" and len(codes) > 2:
            merged = {row: other if name == code else name for row, name in labels.items()}
            past.append({"codes": [name for name in codes if name != code], "labels": merged})
            step = (project.merge_code, code, other)
        elif action == "export":
            step = (lambda: project.export(folder.with_name("out.csv"), overwrite=True),)
        else:
            continue
        say([action, past[-1]])
        step[0](*step[1:])
        say("done")


def kill_once(folder, rng):
    """The action that was cut short, after checking that nothing acknowledged was lost."""
    acknowledged, log = state(Project.open(folder)), folder.with_name("log")
    log.write_bytes(b"")
    seed = rng.random()
    if not (victim := os.fork()):
        with log.open("ab", buffering=0) as file:
            try:
                work(
                    folder, random.Random(seed), lambda m: file.write(f"{json.dumps(m)}\n".encode())
                )
            finally:
                os._exit(1)
    while not log.stat().st_size:
        assert os.waitpid(victim, os.WNOHANG) == (0, 0)
        time.sleep(0.001)
    time.sleep(rng.uniform(0, 0.03))
    os.kill(victim, signal.SIGKILL)
    assert os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1]) == -signal.SIGKILL
    action, under_way = "between actions", acknowledged
    for message in map(json.loads, log.read_text().split("\n")[:-1]):
        if message == "done":
            action, acknowledged = "between actions", under_way
        else:
            action, under_way = message
    project = Project.open(folder)
    assert project.damage is None
    assert state(project) in (acknowledged, under_way)
    if (out := folder.with_name("out.csv")).exists():
        with out.open(encoding="utf-8-sig", newline="") as file:
            assert len(list(csv.reader(file))) == 1 + ROWS
    return action


def run(scratch, kills):
    source = scratch / "answers.csv"
    source.write_text("text\n" + "".join(f"answer {row}\n" for row in range(ROWS)))
    Project.create(scratch / "project", source, codes=["a", "b", "c"], encoder="off")
    rng = random.Random(0)
    return Counter(kill_once(scratch / "project", rng) for _ in range(kills))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        cut = run(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 500)
    print(f"{cut.total()} kills, nothing acknowledged was lost. They fell: {dict(cut)}")
