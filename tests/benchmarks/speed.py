"""Times the app, the commands and the API, each beside its yardstick, at several sizes.

python tests/benchmarks/speed.py CORPORA [SEGMENTS:LABELS[:imported][:off] ...]

The labels are as if keyed in one by one, unless "imported". With "off", no encoder is used.
"""

import csv
import grp
import json
import os
import random
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from pseudo_terminal import CODELEARNER, Terminal, measured

from codelearner.core import Project
from codelearner.core.serving import shuffled
from codelearner.core.store.events import Draw, Event, new_id

SIZES = ["1000:100", "20000:5000:off", "100000:5000:off", "1000000:100", "1000000:5000:off"]
SIZES += ["1000000:50000:imported:off", "1000000:50000:off"]
MOST_BY_MACHINE = 100_000
"""Above this, or with the encoder, files.py times the machine's coding of everything."""
KEYS, KEY_GAP, STARTS = 200, 0.04, 5
BARE_READ = "import csv, sys\nfor row in csv.reader(open(sys.argv[1], newline='')): pass"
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
SCREENS |= {"like this": "L", "add a code": "+", "target": "T", "budget": "B"}


def timed(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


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


def write_corpus(corpora, path, size, labelled=False):
    """Real answers, each joined to a second one so that few of a million are the same."""
    with (corpora / "nhs_feedback.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    rng = random.Random(0)
    endings = [" ".join(row["text"].split()[:3]) for row in rows]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text", *["label"] * labelled])
        for number, row in enumerate(islice(cycle(rows), size)):
            text = f"{row['text']} {rng.choice(endings)}"
            writer.writerow([number, text, *[row["label"]] * labelled])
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


def time_commands(folder, source, gold, labels, options):
    bare = min(measured(sys.executable, "-c", BARE_READ, source)[0] for _ in range(3))
    making = ("--codes", ",".join(sorted(set(gold))), *["--encoder", "off"] * ("off" in options))
    made = (folder.with_name(f"{folder.name}{end}") for end in ("-1", "-2", ""))
    seconds, memory = min(measured(*CODELEARNER, "init", each, source, *making) for each in made)
    show("init", seconds, f"{memory:.0f} MB; {seconds / bare:.1f}x a bare read")
    write_labels(Project.open(folder), gold, labels, "imported" in options)
    pilot, out = source.with_name("pilot.csv"), [source.with_name("out.csv"), "--overwrite"]
    study = (pilot, "--label", "label", *making[2:])
    for name, *arguments in (
        ("status, from cold", "status", folder),
        ("export --human-only", "export", folder, *out, "--human-only"),
        *[("export --machine", "export", folder, *out, "--machine")] * ("all" in options),
        ("apply, 1,000 rows", "apply", folder, pilot, *out),
        ("report", "report", folder),
        ("codebook", "codebook", folder),
        ("configure", "configure", folder),
        ("share", "share", folder, grp.getgrgid(os.getgid()).gr_name),
        ("add, 1,000 rows", "add", folder.with_name(f"{folder.name}-1"), pilot, "--new"),
        *[("evaluate, 1,000 rows", "evaluate", *study)] * ("studies" in options),
        *[("simulate, 1,000 rows", "simulate", *study)] * ("studies" in options),
    ):
        seconds, memory = measured(*CODELEARNER, *arguments)
        show(name, seconds, f"{memory:.0f} MB")


def time_api(folder, gold, options):
    show("Project.open, next_segment", timed(lambda: Project.open(folder).next_segment()))
    project = Project.open(folder)
    project.retrain()
    show("retrain", median(timed(project.retrain) for _ in range(3)))
    for name in (
        "status",
        "labels",
        "prevalence",
        "report",
        *["machine_codes"] * ("all" in options),
    ):
        show(name, timed(getattr(project, name)))
    row, (one, two, *_) = project.next_segment().row, sorted(set(gold))
    for name, *arguments in (
        ("label", row, one),
        ("skip", row),
        ("memo", row, "a memo"),
        ("flag", row),
        ("label_all", range(1000), one),
        ("add_code", "another"),
        ("rename_code", one, "another"),
        ("define_code", one, "a definition"),
        ("rekey_code", one, "z"),
        ("group_code", one, two),
        ("merge_code", one, two),
        ("retire_code", one),
        ("split_code", one, "another", "a third"),
    ):
        seconds = timed(getattr(project, name), *arguments)
        show(name, seconds, f"its undo {1000 * timed(project.undo):.1f} ms")
    show("configure", timed(lambda: project.configure(target=0.81)))
    project.retrain()


def time_app(folder, gold, labels):
    bare, ours = [sys.executable, "-c", BARE_APP], [*CODELEARNER, "code", folder]
    starts = [
        (opening(bare), opening(ours), measured(*CODELEARNER, "status", folder)[0])
        for _ in range(STARTS)
    ]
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
        options = {*how, *["all"] * ("off" in how and segments <= MOST_BY_MACHINE)}
        options |= {"studies"} if segments <= 1000 else set()
        print(f"{segments:,} segments, {labels:,} labels", *how)
        with tempfile.TemporaryDirectory() as scratch:
            source, folder = Path(scratch) / "answers.csv", Path(scratch) / "project"
            gold = write_corpus(Path(corpora), source, segments)
            write_corpus(Path(corpora), source.with_name("pilot.csv"), 1000, labelled=True)
            time_commands(folder, source, gold, labels, options)
            time_api(folder, gold, options)
            time_app(folder, gold, labels)


if __name__ == "__main__":
    main(*sys.argv[1:])
