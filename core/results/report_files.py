"""Saving a report, in the format that the file's name asks for."""

from collections.abc import Callable
from pathlib import Path

from codelearner.core import json_bytes
from codelearner.core.disk import whole_file
from codelearner.core.results.report import Report
from codelearner.core.results.report_blocks import report_blocks
from codelearner.core.results.report_html import page
from codelearner.core.results.report_markdown import markdown
from codelearner.core.results.report_methods import methods


def as_json(report: Report) -> str:
    return json_bytes.indented({**vars(report), "methods": methods(report)}).decode()


def as_markdown(report: Report) -> str:
    return markdown(report_blocks(report))


FORMATS: dict[str, Callable[[Report], str]] = {
    ".html": page,
    ".md": as_markdown,
    ".json": as_json,
}


def write_report(report: Report, out: Path) -> None:
    """`out` must have passed `check_destination` with `FORMATS`."""
    with whole_file(out) as draft:
        draft.write_text(FORMATS[out.suffix.lower()](report), "utf-8")
