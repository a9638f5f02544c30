"""A report as one page that needs nothing else: no script, and nothing to fetch."""

from collections.abc import Sequence
from importlib.resources import files

from codelearner.core.results import report_charts
from codelearner.core.results.blocks import Block, Grid, Heading, Picture
from codelearner.core.results.report import Report
from codelearner.core.results.report_blocks import report_blocks
from codelearner.core.results.svg import escaped

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Coding report: {title}</title>
<style>
{style}</style>
</head>
<body>
{body}
</body>
</html>
"""
_CHARTS = {
    "curve": report_charts.learning_curve,
    "confusion": report_charts.confusion_matrix,
    "prevalence": report_charts.prevalence_chart,
}


def page(report: Report) -> str:
    return _PAGE.format(
        title=escaped(report.project),
        style=files("codelearner.core.results").joinpath("report.css").read_text("utf-8"),
        body="\n".join(_block(block, report) for block in report_blocks(report)),
    )


def _block(block: Block, report: Report) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{escaped(text)}</h{level}>"
        case Picture(of):
            return _CHARTS[of](report)
        case Grid(columns, rows, numeric):
            head = f"<thead>{_row(columns, 'th')}</thead>" if columns else ""
            body = "\n".join(_row(cells, "td") for cells in rows)
            return (
                f'<div class="grid"><table class="{"figures" if numeric else "words"}">'
                f"{head}<tbody>\n{body}\n</tbody></table></div>"
            )
    return f"<p>{escaped(block)}</p>"


def _row(cells: Sequence[str], tag: str) -> str:
    return f"<tr>{''.join(f'<{tag}>{escaped(cell)}</{tag}>' for cell in cells)}</tr>"
