"""What every bundled problem must meet."""

from importlib.util import find_spec
from pathlib import Path

import pytest

from commands import ROOT, judge, judge_json
from mljudge.packages import catalog
from mljudge.packages.native.statement import statement_of
from mljudge.views.terminal_statement import statement_text
from mljudge_tools.authoring.validation import Effort, validate


@pytest.mark.slow
@pytest.mark.parametrize("slug", catalog.slugs())
def test_problem_is_sound_and_catches_every_mutant_and_guard(slug, warm_interpreters):
    validation = validate(slug, Effort(fresh=20, mutants=True, jobs=1))
    assert [fault for check in validation.checks for fault in (*check.faults, *check.gaps)] == []
    if skipped := [check.name for check in validation.checks if check.skipped]:
        assert not find_spec("torch")
        pytest.skip(f"needs PyTorch for: {', '.join(skipped)}")


@pytest.mark.parametrize("slug", catalog.slugs())
def test_problem_is_complete(slug):
    package = catalog.find(slug)
    statement = statement_of(package)
    assert len(package.tests()) >= 20
    assert len(package.mistakes) >= 3
    assert sum(group.points for group in package.problem.groups) == 100
    assert statement.explanation
    text = statement_text(statement.title, statement.markdown(editorial=True))
    assert not {"\\", "$"} & set(text)


def test_stored_tests_stay_under_fifteen_megabytes():
    assert sum(path.stat().st_size for path in Path(ROOT, "testcases").rglob("*.*")) < 15_000_000


def test_list_is_in_course_order():
    slugs = [row["slug"] for row in judge_json("list")]
    assert slugs.index("activations") < slugs.index("layernorm") < slugs.index("dqn")
    assert judge("list").stdout.startswith("Training\n  activations")


def test_statement_shows_its_formula_and_keeps_the_editorial_back():
    text = judge("show", "layernorm").stdout
    assert "y_i = (x_i - μ) / √(σ² + ε)" in text
    assert "-1.2247 0.0000 1.2247" in text
    assert "Pitfalls" not in text
    assert "Pitfalls" in judge("show", "layernorm", "--editorial").stdout
