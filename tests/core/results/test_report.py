import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from codelearner.core import Project
from codelearner.core.results import validation
from codelearner.core.results.blocks import Grid, Heading
from codelearner.core.results.report_files import as_json, as_markdown
from codelearner.core.results.report_html import page
from codelearner.core.results.report_markdown import markdown
from codelearner.core.results.report_methods import methods
from codelearner.core.store.events import Draw

MARKUP = '<script>x</script>"&|*a*[b](c)'


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.texts += [data] if data.strip() else []


def code(project, count):
    for _ in range(count):
        row = project.next_segment().row
        project.label(row, project.gold[row])


def validate(project, size, coded):
    frozen = project.trained().codings(validation.draw(project.store, size))
    validation.start(project.store, project.coder, frozen)
    project.sitting.requeue()
    code(project, coded)


@pytest.fixture
def busy(make_project):
    """A project with a finished validation, a second coder, a memo and markup in a code's name."""
    project = make_project(coded=60)
    validate(project, 20, 20)
    second = Project.open(project.store.folder, "<b>bo</b>")
    second.gold = ["venue", *project.gold]
    code(second, 15)
    project.memo(0, "a private memo")
    project.rename_code("venue", MARKUP)
    project.define_code(MARKUP, "<img src=x onerror=y>\x1b[31m")
    return project


def test_the_page_is_self_contained_and_shows_markup_as_text(busy):
    found = Page(page(busy.report()))
    assert found.tags.count("svg") == 3
    assert not {"script", "img", "link", "a"} & set(found.tags)
    assert not {"src", "href", "onerror"} & found.attributes
    assert found.texts.count(MARKUP) >= 6
    assert "\x1b" not in "".join(found.texts)


def test_no_format_quotes_a_text_or_a_memo(busy):
    report = busy.report(by="id")
    everything = page(report) + as_markdown(report) + as_json(report)
    assert not any(segment.text in everything for segment in busy.corpus.read(range(300)))
    assert "private memo" not in everything


def test_the_json_agrees_with_the_api(busy):
    document = json.loads(as_json(busy.report()))
    assert document["prevalence"]["shares"] == {n: vars(e) for n, e in busy.prevalence().items()}
    assert document["learning"]["accuracy"]["low"] < busy.status().accuracy.low
    assert document["record"]["draws"] == {"random": 60, "validation": 20}
    assert document["validations"][0]["figures"]["segments"] == 20
    assert document["agreement"]["overall"]["segments"] == 15


@pytest.mark.parametrize(
    "text",
    [MARKUP, "1. a", "12) a", "- a", "# a #", "`a` ~~b~~ _c_", "a\\|b", "&amp;", "![a](b)", "---"],
)
def test_markdown_shows_any_text_as_typed(text):
    written = markdown([Heading(text), text, Grid((text, "n"), [(text, "1")])])
    found = Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(written))
    assert found.texts == [text, text, text, "n", text, "1"]
    assert set(found.tags) == {"h2", "p", "table", "thead", "tbody", "tr", "th", "td"}


def test_the_methods_claim_nothing_that_was_not_done(make_project):
    said = methods(make_project(coded=40).report())
    assert "40 segments: 40 drawn at random." in said
    assert "prediction-powered" in said
    for claim in ("frozen", "validation labels", "kappa", "suggestion", "Skipping", "imported"):
        assert claim not in said


def test_the_methods_own_up_to_everything_that_was(make_project):
    project = make_project(coded=40)
    project.skip(project.next_segment().row)
    project.label_all(project.snapshot().uncoded(project.corpus)[:7].tolist(), "venue")
    row = next(iter(project.labels()))
    project.sitting.visit([row], Draw.REVIEW)
    project.label(row, "venue")
    validate(project, 10, 10)
    validate(project, 10, 4)
    said = methods(project.report())
    for claim in (
        "7 coded in bulk",
        "Skipping left 1 segment",
        "second look at 1 label",
        "frozen at 47 labels",
        "attempt 1 of 2",
    ):
        assert claim in said


def test_a_finished_project_has_exact_counts_and_no_word_of_a_classifier(make_project):
    said = methods(make_project(size=40, coded=40).report())
    assert "exact count" in said
    assert "classifier" not in said


@pytest.mark.parametrize(
    "options",
    [
        {"codes": []},
        {},
        {"coded": 1},
        {"coded": 40, "size": 40},
        {"coded": 40, "multi": True},
        {"coded": 40, "scale": True, "measure": "kappa"},
        {"coded": 40, "learner": "bmc-c2"},
    ],
    ids=str,
)
def test_any_state_has_a_report_in_every_format(make_project, options):
    report = make_project(**options).report()
    assert json.loads(as_json(report))["prevalence"]["coded"] == options.get("coded", 0)
    for written in (page(report), as_markdown(report)):
        assert report.record.sources[0].sha256 in written
        assert "nan" not in written.replace("dominant", "")
        assert ("Pearson" in written) == ("scale" in options)
