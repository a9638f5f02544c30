"""Times the app, the commands and the API, each beside its yardstick, at several sizes.

python tests/benchmarks/speed.py CORPORA [SEGMENTS:LABELS[:imported][:off] ...]

The labels are as if keyed in one by one, unless "imported". With "off", no encoder is used.
"""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from pseudo_terminal import CODELEARNER, Terminal

from codelearner.core import Project
from codelearner.core.serving import shuffled
from codelearner.core.store.events import Draw, Event, new_id

SIZES = ["1000:100", "1000000:5000:off", "20000:5000:off", "100000:5000:off", "1000000:100"]
SIZES += ["1000000:50000:imported:off", "1000000:50000:off"]
KEYS, KEY_GAP, STARTS = 200, 0.04, 5
BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    count = 0
    def compose(self):
        yield Static("0 of them coded")
    def on_key(self):
        self.count += 1
        self.query_one(Static).update(f"{self.count:,} of them coded")
Bare().run()
"""
SCREENS = {"help": "?", "forecast": "F", "codebook": "C", "browser": "/", "picker": "\t"}
SCREENS |= {"palette": ":", "memo": "M", "validation": "V", "review": "W", "export": "E"}


def timed(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def command(*arguments):
    """The seconds that a command takes, and its peak megabytes.

    The peak counts this script's own at the fork, so it is true only for the first size run.
    """
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([*CODELEARNER, *map(str, arguments)], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def opening(program):
    start = time.perf_counter()
    with Terminal(program) as terminal:
        terminal.wait_for_bytes(" coded")
        return time.perf_counter() - start


def answer(terminal, key, sign):
    """The seconds from a key to its answer on screen."""
    start = time.perf_counter()
    terminal.send(key)
    terminal.wait_for_bytes(sign)
    spent, rest = time.perf_counter() - start, time.perf_counter() + KEY_GAP
    while time.perf_counter() < rest:
        terminal.read(KEY_GAP / 4)
    return spent


def keying(terminal, keys, coded):
    """The 95th percentile of the time that a key takes, and the mean of the bytes written."""
    written = len(terminal.output)
    times = [answer(terminal, key, f"{coded + n:,} of") for n, key in enumerate(keys, 1)]
    return quantiles(times, n=20)[-1], (len(terminal.output) - written) / len(keys)


def write_corpus(corpora, path, size):
    """Real answers, each joined to a second one so that few of a million are the same."""
    with (corpora / "nhs_feedback.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    rng = random.Random(0)
    endings = [" ".join(row["text"].split()[:3]) for row in rows]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text"])
        for number, row in enumerate(islice(cycle(rows), size)):
            writer.writerow([number, f"{row['text']} {rng.choice(endings)}"])
    return [row["label"] for row in rows]


def write_labels(project, gold, count, imported):
    """One journal line each, as a coder would have left them, or one line for them all."""
    rows = islice(shuffled(len(project.corpus), 0), count)
    labels = [(row, [project.codebook.named(gold[row % len(gold)]).id]) for row in rows]
    lines = [labels] if imported else [[label] for label in labels]
    action, draw = ("import", Draw.IMPORT) if imported else ("label", Draw.RANDOM)
    with (project.store.folder / "journal.jsonl").open("a") as journal:
        for number, some in enumerate(lines):
            event = Event(new_id(), 4.0 * number + 1, project.coder, action, some, (), draw, True)
            print(json.dumps(event.document()), file=journal)


def show(name, seconds, note=""):
    print(f"  {name:28}{1000 * seconds:10.1f} ms  {note}", flush=True)


def time_commands(folder, source, gold, labels, imported, encoder):
    seconds, memory = command(
        "init", folder, source, "--codes", ",".join(sorted(set(gold))), *encoder
    )
    show("init", seconds, f"{memory:.0f} MB")
    write_labels(Project.open(folder), gold, labels, imported)
    for name, *arguments in (
        ("status, from cold", "status", folder),
        ("export, human codes", "export", folder, folder.with_suffix(".out.csv")),
        ("report", "report", folder),
        ("codebook", "codebook", folder),
        ("configure", "configure", folder),
    ):
        seconds, memory = command(*arguments)
        show(name, seconds, f"{memory:.0f} MB")


def time_api(folder, gold):
    show("Project.open, next_segment", timed(lambda: Project.open(folder).next_segment()))
    project = Project.open(folder)
    project.retrain()
    show("retrain", median(timed(project.retrain) for _ in range(3)))
    show("prevalence", timed(project.prevalence))
    show(
        "label", median(timed(project.label, project.next_segment().row, gold[0]) for _ in range(9))
    )
    show("undo", median(timed(project.undo) for _ in range(9)))
    project.retrain()


def time_app(folder, gold, labels):
    bare, ours = [sys.executable, "-c", BARE_APP], [*CODELEARNER, "code", folder]
    starts = [(opening(bare), opening(ours), command("status", folder)[0]) for _ in range(STARTS)]
    bare_start, start, status = map(median, zip(*starts, strict=True))
    show("open to first segment", start, f"{start / bare_start:.2f}x a bare Textual app's start")
    show("status, up to date", status, f"{status / bare_start:.2f}x that start")
    with Terminal(bare) as terminal:
        terminal.wait_for(" coded")
        bare_key, _ = keying(terminal, "1" * KEYS, 0)
    project = Project.open(folder)
    rows = project.sitting.server.waiting(Draw.RANDOM, KEYS)
    keys = [project.codebook.named(gold[row % len(gold)]).key for row in rows]
    with Terminal(ours) as terminal:
        terminal.wait_for("retrain in", 600)
        key, written = keying(terminal, keys, labels)
        show(
            "key, 95th percentile", key, f"{key / bare_key:.2f}x a bare app's; {written:.0f} bytes"
        )
        terminal.wait_for("retrain in", 600)
        while terminal.read(1):
            pass
        print(f"  written in 3 idle seconds: {len(terminal.read(3))} bytes")
        show("undo key", answer(terminal, "\x7f", "Undone"))
        answer(terminal, "/", "Esc")
        answer(terminal, "zq", "found")
        search = answer(terminal, "x", "zqx")
        show("search with no match", search, f"{search / key:.1f} key times")
        answer(terminal, "\x1b", "Space")
        for name, opener in SCREENS.items():
            show(f"{name} screen", answer(terminal, opener, "Esc"))
            answer(terminal, "\x1b", "Space")
        terminal.send("\x11")
        show("quit", timed(terminal.wait_for_exit))


def main(corpora, *sizes):
    for size in sizes or SIZES:
        segments, labels, *how = size.split(":")
        segments, labels = int(segments), int(labels)
        encoder = ["--encoder", "off"] if "off" in how else []
        print(f"{segments:,} segments, {labels:,} labels", *how)
        with tempfile.TemporaryDirectory() as scratch:
            source, folder = Path(scratch) / "answers.csv", Path(scratch) / "project"
            gold = write_corpus(Path(corpora), source, segments)
            time_commands(folder, source, gold, labels, "imported" in how, encoder)
            time_api(folder, gold)
            time_app(folder, gold, labels)


if __name__ == "__main__":
    main(*sys.argv[1:])
