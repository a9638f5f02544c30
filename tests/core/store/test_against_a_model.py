"""Random runs of every store action, by two coders, against a plain list of what was done."""

import shutil
from pathlib import Path
from tempfile import mkdtemp

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from codelearner.core import Project
from codelearner.core.store.events import Draw
from codelearner.core.store.ledger import Note

coders, rows, picks = st.sampled_from(["ann", "bo"]), st.integers(0, 4), st.integers(0, 99)


class Actions(RuleBasedStateMachine):
    """The model knows a code by a number, and replays all that is not undone at every step."""

    def __init__(self):
        super().__init__()
        self.folder = Path(mkdtemp())
        (self.folder / "a.csv").write_text("text\n" + "".join(f"say {n}\n" for n in range(5)))
        self.path, self.done, self.made, self.size = self.folder / "p", [], 2, 5
        ann = Project.create(self.path, self.folder / "a.csv", codes=["c0", "c1"], coder="ann")
        ann.configure(multi=True)
        self.projects = {"ann": ann, "bo": Project.open(self.path, "bo")}

    def teardown(self):
        shutil.rmtree(self.folder)

    def model(self):
        names, merged, retired, labels, skips, notes = {}, {}, set(), {}, set(), {}
        alive, owners, traits = {0, 1}, {}, {}
        for coder, action, subject, value in self.done:
            if action == "add":
                alive |= set(value)
            if action in ("label", "settle"):
                alive |= set(value)
                for row in subject:
                    if action == "settle" or row not in owners:
                        owners[row] = coder
                    if owners[row] == coder:
                        labels[row] = value
            elif action == "rename":
                names[subject] = value
            elif action == "merge":
                merged[subject] = value
            elif action == "define":
                traits[subject] = value
            elif action == "skip" and value:
                skips.add(subject)
            elif action in ("memo", "flag"):
                notes[subject] = {**notes.get(subject, {}), action: value}
            elif action == "retire" or (action == "add" and subject is not None):
                retired = retired | {subject} if value else retired - {subject}

        def name(code):
            while merged.get(code) in alive:
                code = merged[code]
            return names.get(code, f"c{code}")

        standing = [code for code in sorted(alive) if merged.get(code) not in alive]
        return {
            "codes": {code: name(code) for code in standing},
            "book": {name(code): (code in retired, traits.get(code, "")) for code in standing},
            "labels": {row: set(map(name, codes)) for row, codes in labels.items()},
            "skipped": skips - labels.keys(),
            "notes": {row: Note(**note) for row, note in notes.items() if any(note.values())},
        }

    def pick(self, number, active=False):
        model = self.model()
        codes = [c for c in model["codes"].items() if not (active and model["book"][c[1]][0])]
        return codes[number % len(codes)] if codes else None

    def fresh(self):
        self.made += 1
        return self.made

    @rule(coder=coders, row=rows, chosen=st.lists(picks, max_size=2), settle=st.booleans())
    def label(self, coder, row, chosen, settle):
        codes = dict(filter(None, (self.pick(number, active=True) for number in chosen)))
        project = self.projects[coder]
        project.sitting.visit([row] * settle, Draw.SETTLE)
        project.label(row, *codes.values())
        self.done.append((coder, "settle" if settle else "label", [row], list(codes)))

    @rule(coder=coders, wanted=st.sets(rows), number=picks)
    def label_all(self, coder, wanted, number):
        uncoded, code = wanted - self.model()["labels"].keys(), self.pick(number, active=True)
        if code and self.projects[coder].label_all(wanted, code[1]):
            self.done.append((coder, "label", uncoded, [code[0]]))

    @rule(coder=coders, row=rows)
    def skip(self, coder, row):
        project = self.projects[coder]
        project.store.refresh()
        project.sitting.requeue()
        self.done.append((coder, "skip", row, not project.sitting.server.is_second))
        project.skip(row)

    @rule(coder=coders, row=rows, memo=st.sampled_from(["", "a\nb", "é"]))
    def memo(self, coder, row, memo):
        self.projects[coder].memo(row, memo)
        self.done.append((coder, "memo", row, memo))

    @rule(coder=coders, row=rows, on=st.booleans())
    def flag(self, coder, row, on):
        self.projects[coder].flag(row, on)
        self.done.append((coder, "flag", row, on))

    @rule(coder=coders)
    def add(self, coder):
        code = self.fresh()
        self.projects[coder].add_code(f"c{code}")
        self.done.append((coder, "add", None, [code]))

    @rule(coder=coders, number=picks)
    def split(self, coder, number):
        (code, name), parts = self.pick(number), [self.fresh(), self.fresh()]
        self.projects[coder].split_code(name, *(f"c{part}" for part in parts))
        self.done.append((coder, "add", code, parts))

    @rule(coder=coders, number=picks)
    def rename(self, coder, number):
        (code, name), new = self.pick(number), f"n{self.fresh()}"
        self.projects[coder].rename_code(name, new)
        self.done.append((coder, "rename", code, new))

    @rule(coder=coders, number=picks, text=st.sampled_from(["", "means"]))
    def define(self, coder, number, text):
        code, name = self.pick(number)
        self.projects[coder].define_code(name, text)
        self.done.append((coder, "define", code, text))

    @rule(coder=coders, number=picks, key=st.sampled_from("12x"), is_key=st.booleans())
    def rekey_or_group(self, coder, number, key, is_key):
        name, project = self.pick(number)[1], self.projects[coder]
        project.rekey_code(name, key) if is_key else project.group_code(name, "")
        self.done.append((coder, "arrange", None, None))

    @rule(coder=coders, number=picks, on=st.booleans())
    def retire(self, coder, number, on):
        (code, name), project = self.pick(number), self.projects[coder]
        (project.retire_code if on else project.restore_code)(name)
        self.done.append((coder, "retire", code, on))

    @rule(coder=coders, first=picks, second=picks)
    def merge(self, coder, first, second):
        (code, name), (kept, into) = self.pick(first), self.pick(second)
        if code != kept:
            self.projects[coder].merge_code(name, into)
            self.done.append((coder, "merge", code, kept))

    @precondition(lambda self: self.done)
    @rule(coder=coders, times=st.integers(1, 3))
    def undo(self, coder, times):
        for _ in range(times):
            own = [index for index, action in enumerate(self.done) if action[0] == coder]
            assert bool(self.projects[coder].undo()) == bool(own)
            if own:
                del self.done[own[-1]]

    @rule(coder=coders, order=st.sampled_from(["random", "file"]))
    def configure_and_reopen(self, coder, order):
        self.projects[coder].configure(order=order)
        self.projects[coder] = Project.open(self.path, coder)
        assert self.projects[coder].settings.order == order

    @precondition(lambda self: self.size == 5)
    @rule(coder=coders)
    def add_a_batch(self, coder):
        (self.folder / "b.csv").write_text("text\nlater\nlast\n")
        self.projects[coder].add(self.folder / "b.csv", text="text")
        self.size += 2

    @invariant()
    def everyone_sees_the_model(self):
        model = self.model()
        for project in (*self.projects.values(), Project.open(self.path)):
            assert {row: set(names) for row, names in project.labels().items()} == model["labels"]
            book = {code.name: (code.retired, code.definition) for code in project.codebook.codes}
            assert book == model["book"]
            assert set(project.ledger.skipped) == model["skipped"]
            assert project.ledger.notes == model["notes"]
            assert (len(project.corpus), project.damage) == (self.size, None)
            keys = [code.key for code in project.codebook.active if code.key]
            assert len(keys) == len(set(keys))


TestActions = Actions.TestCase
TestActions.settings = settings(
    max_examples=25, stateful_step_count=30, deadline=None, derandomize=True
)
