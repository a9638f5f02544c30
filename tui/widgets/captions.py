"""The coding screen's single lines: where the coder is, and what they have just done."""

from rich.text import Text

from codelearner.core.serving import Serving
from codelearner.core.store.events import Draw, Event
from codelearner.core.store.labels import opinions
from codelearner.core.suggestion import Suggestion
from codelearner.tui import lines
from codelearner.tui.desk import Desk


def header(desk: Desk, serving: Serving | None, place: str, width: int) -> Text:
    project = desk.project
    progress = f"{len(project.ledger.decisions):,} of {project.corpus.segments:,} coded"
    if skipped := project.ledger.skips and len(project.ledger.skipped):
        progress += f", {skipped:,} skipped"
    retrain = "retraining" if desk.trainer.is_training else f"retrain in {desk.until_retrain}"
    is_usual = not serving or serving.draw == project.settings.order
    is_usual = is_usual or place == f"{project.settings.order} order"
    facts = [lines.line(progress), lines.line(place, "" if is_usual else "bold yellow")]
    facts += [] if desk.is_blind else [lines.line(retrain, "dim")]
    rest = lines.packed(facts, width, gap=3)[0]
    room = width - rest.cell_len - 3
    name = lines.line(project.name, "bold", room)
    return Text.assemble(name, "   ", rest) if room >= 8 else rest


def place(desk: Desk, serving: Serving | None) -> str:
    project, server = desk.project, desk.project.sitting.server
    match serving and serving.draw:
        case Draw.OVERLAP:
            done = project.ledger.drawn(project.coder, Draw.OVERLAP)
            return f"{project.coder}, blind: {done:,} done"
        case Draw.VALIDATION:
            size = len(project.ledger.validations[-1].frozen)
            return f"validation, {len(server.waiting(Draw.VALIDATION, size)):,} to go"
        case Draw.RECODE:
            return f"recoding a split, {len(project.ledger.to_recode):,} to go"
        case Draw.RANDOM if project.settings.order == Draw.FILE and server.checks_left_in_block:
            return f"random checks, {server.checks_left_in_block} to go"
    return f"{project.settings.order} order"


def last(desk: Desk, width: int) -> Text:
    history = desk.project.ledger.history(desk.project.coder)
    if not history:
        return lines.line("Press a code's key to code the segment.", "dim", width)
    return Text.assemble(("last: ", "dim"), told(desk, history[-1], width - 6))


def told(desk: Desk, event: Event, width: int) -> Text:
    """An action, in a few words."""
    if len(event.labels) > 1:
        codes = desk.codes_text(event.labels[0][1])
        return lines.line(f"{len(event.labels):,} matches -> {codes}", "green", width)
    if event.labels:
        ((row, ids),) = event.labels
        return desk.label_line(row, desk.codes_text(ids), width)
    if event.skips:
        is_kept = event.skips[0] in desk.project.ledger.decisions and event.draw != Draw.OVERLAP
        return desk.label_line(event.skips[0], "kept" if is_kept else "skipped", width)
    if event.notes:
        return desk.label_line(event.notes[0]["row"], f"{event.action} changed", width)
    known = desk.project.codebook.by_id
    names = dict.fromkeys(known[edit["id"]].name for edit in event.codes if edit["id"] in known)
    return lines.line(f"{event.action}: {', '.join(names)}", "dim", width)


def standing(desk: Desk, serving: Serving, width: int) -> list[Text]:
    """The labels and the note that a segment already has."""
    ledger, said = desk.project.ledger, []
    if serving.draw == Draw.SETTLE:
        views = opinions(ledger.labels.get(serving.row, ()))
        said += [(f"{coder}: {desk.codes_text(ids)}", "green") for coder, ids in views.items()]
    elif decision := ledger.decisions.get(serving.row):
        said.append((f"coded as: {desk.codes_text(decision.codes)}", "green"))
    if note := ledger.notes.get(serving.row):
        memo = f"memo: {note.memo}" if note.memo else ""
        said.append((("! flagged  " if note.flag else "") + memo, "magenta"))
    return [line for text, style in said[:5] for line in lines.wrapped(text, width, style, 2)]


def suggested(desk: Desk, suggestion: Suggestion, width: int) -> list[Text]:
    codes = desk.project.codebook.by_id
    accept = lines.line(desk.codes_text(suggestion.chosen), "bold", width // 2)
    because = f"  for: {', '.join(suggestion.words)}" if suggestion.words else ""
    likeliest = (
        Text.assemble(
            lines.line(codes[id].name, width=width - 6), (f" {min(chance, 0.99):.0%}", "dim")
        )
        for id, chance in suggestion.likeliest
        if chance >= 0.005
    )
    return [
        Text.assemble(("Enter ", lines.KEY), accept, " ", lines.line(because, "dim", width // 2)),
        *lines.packed(likeliest, width, gap=3)[:1],
    ]
