"""One report, in each of its views."""

import json
from pathlib import Path

import click

from mljudge import results
from mljudge.results import Execution, GroupScore, Location, Report, Verdict
from mljudge.views.gradescope import problem_results
from mljudge.views.html_report import report_html
from mljudge.views.json_report import report_from_json, report_json
from mljudge.views.terminal import report_text

RUN = Execution(0, None, b"2\xff\n", b"", 0.01, 0.02, 1 << 20)
HALF = results.TestResult(
    results.Test("a", "all", b"1\n", b"3\n"), Verdict.WA, "low", RUN, True, 0.5
)
LINE = Location((32,), "Your m is right.", "    w = a <b", ("    w = a >b\x1b",))
REPORT = Report("p", Verdict.WA, (HALF,), (GroupScore("all", 0, 1, 50, 100),), location=LINE)


def test_the_terminal_shows_the_line_and_keeps_the_fix_until_asked():
    text = click.unstyle(report_text(REPORT))
    assert "Line 32:  w = a >b\\x1b\nYour m is right." in text
    assert "a <b" not in text
    assert "Fix:      w = a <b" in report_text(REPORT, fix=True)


def test_the_page_shows_the_line_as_text_and_folds_the_fix():
    shown, folded = report_html(REPORT).split("<details><summary>Show the fix")
    assert 'data-lines="32"' in shown
    assert "w = a &gt;b" in shown
    assert "w = a &lt;b" in folded


def test_a_partial_score_is_shown_for_the_test_and_the_whole():
    for view in report_text(REPORT), report_html(REPORT):
        assert "low (earns 50%)" in view
        assert "score 50/100" in view


def test_json_holds_the_whole_report_and_data_only_on_request():
    plain = json.loads(json.dumps(report_json(REPORT, lambda _: True)))
    assert (plain["location"]["lines"], plain["location"]["fix"]) == ([32], LINE.fix)
    assert report_from_json(plain) == REPORT
    assert "data" not in report_json(REPORT)["tests"][0]


def test_a_report_that_version_0_1_stored_opens():
    report = report_from_json(json.loads(Path(__file__).with_name("report-0.1.json").read_text()))
    assert [result.score for result in report.tests] == [1, 0]
    assert (report.diagnosis.message, report.location) == ("why", None)
    assert report.first_failure.test.answer() == b"3\n"


def test_gradescope_shows_the_line_only_if_chosen_and_never_from_a_secret_run():
    shown = REPORT._replace(tests=())
    leaky = HALF._replace(message="LEAK", execution=RUN._replace(stdout=b"LEAK", stderr=b"LEAK"))
    secret = REPORT._replace(tests=(leaky,), location=LINE._replace(message="LEAK"))
    secret = secret._replace(message="LEAK", notes=("LEAK",), observations=("LEAK",))
    for lines in True, False:
        text = json.dumps(problem_results(shown, secret, lines))
        assert ("Line 32" in text, "LEAK" in text, "a <b" in text) == (lines, False, False)
