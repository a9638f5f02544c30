"""The tasks that the forecast is fitted and tested on: public corpora, and hard cases."""

import csv
import random
import re
from collections import Counter
from dataclasses import dataclass, field, replace

POOL = 5000
ORDERS = ("random", "uncertainty")
LEARNERS = ("bmc-c2", "bmc-w1", "svm", "tap")


@dataclass(frozen=True)
class Task:
    rows: list
    """Dicts with text and label, and perhaps group and speaker."""
    settings: dict = field(default_factory=dict)
    last: int = 1600
    """The labels to play up to."""
    by_keyword: tuple = ()
    """Rows to code by search before any is served."""
    switch: tuple = (0, "")
    """After how many labels the order changes, and to which."""
    late: tuple = (0, "", "")
    """Until this many labels the codebook lacks the first code, and the second stands in."""
    as_met: bool = False
    """Whether the codebook starts empty, and gains each code at its first segment."""

    @property
    def settled(self):
        """The labels after which the coder's ways no longer change."""
        return max(len(self.by_keyword), self.switch[0], self.late[0] + 1)


def load(path):
    """The opening of a corpus that is a sequence, else a fixed random sample."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    if len({row.get("group") for row in rows}) < 10:
        rows = [{"text": row["text"], "label": row["label"]} for row in rows]
        random.Random(0).shuffle(rows)
    return rows[:POOL]


def make(kind, rows, order, seed):
    """The task of one kind, or None if it cannot be made of this corpus."""
    rng = random.Random(f"{kind} {seed} {len(rows)} {rows[0]['text']}")
    is_multi = any(";" in row["label"] for row in rows)
    task = Task(rows, {"order": order, "seed": seed, "multi": is_multi})
    ranked = [code for code, _ in Counter(row["label"] for row in rows).most_common()]
    shuffled = rng.sample(ranked, len(ranked))
    if kind == "survey":
        # Where a segment has several codes, its first is kept.
        rows = [{"text": row["text"], "label": row["label"].split(";")[0]} for row in rows]
        kept = dict(Counter(row["label"] for row in rows).most_common(14))
        rows = rng.sample([row for row in rows if row["label"] in kept], 264)
        return Task(rows, {"order": order, "seed": seed}, 200) if len(kept) >= 12 else None
    if is_multi != (kind == "several codes"):
        return None
    match kind:
        case "plain" | "several codes":
            return task
        case "merged" if len(ranked) > 2:
            count = rng.randint(2, max(2, len(ranked) // 2))
            groups = [shuffled[index::count] for index in range(count)]
            names = {code: " or ".join(group[:2]) for group in groups for code in group}
            return replace(task, rows=[row | {"label": names[row["label"]]} for row in rows])
        case "dropped" if len(ranked) > 2:
            kept = shuffled[: max(2, round(len(ranked) * rng.uniform(0.3, 0.7)))]
            rows = [row for row in rows if row["label"] in kept]
            return replace(task, rows=rows) if len(rows) >= 500 else None
        case "small":
            return replace(task, rows=rows[: rng.choice([600, 1000, 1500])], last=800)
        case "slips":
            labels = [rng.choice(ranked) if rng.random() < 0.1 else row["label"] for row in rows]
            return replace(task, rows=[r | {"label": x} for r, x in zip(rows, labels, strict=True)])
        case "no signal":
            labels = rng.sample([row["label"] for row in rows], len(rows))
            return replace(task, rows=[r | {"label": x} for r, x in zip(rows, labels, strict=True)])
        case "no encoder":
            return replace(task, settings=task.settings | {"encoder": "off"})
        case _ if kind in LEARNERS:
            return replace(task, settings=task.settings | {"learner": kind}, last=800)
        case "order changed":
            return replace(task, switch=(rng.choice([100, 200]), ORDERS[order == "random"]))
        case "file order" if order == "random":
            return replace(task, settings=task.settings | {"order": "file"})
        case "sorted file" if order == "random":
            rows = [{"text": row["text"], "label": row["label"]} for row in rows]
            rows.sort(key=lambda row: shuffled.index(row["label"]))
            return replace(task, rows=rows, settings=task.settings | {"order": "file"})
        case "keywords":
            return replace(task, by_keyword=_by_keyword(rows, shuffled[:2], 300))
        case "late code" if len(ranked) > 2:
            return replace(task, late=(150, *rng.sample(ranked[:3], 2)))
        case "codes as met" if len(ranked) > 4:
            return replace(task, as_met=True)
    return None


def _by_keyword(rows, codes, count):
    """What a coder would find by searching for the words that best mark some codes."""
    words = [set(re.findall(r"[a-z]+|\w", row["text"].lower())) for row in rows]
    everywhere = Counter(word for found in words for word in found)
    marked = (found for found, row in zip(words, rows, strict=True) if row["label"] in codes)
    within = Counter(word for found in marked for word in found)
    best = sorted(within, key=lambda word: (-within[word] / (everywhere[word] + 20), word))
    hits = (index for word in best[:200] for index, found in enumerate(words) if word in found)
    return tuple(dict.fromkeys(hits))[:count]


KINDS = (
    *("plain", "merged", "dropped", "small", "several codes", "no encoder", *LEARNERS),
    *("slips", "order changed", "file order", "sorted file", "keywords", "late code", "survey"),
    *("codes as met", "no signal"),
)
