import re

import pytest

from mljudge.packages import catalog
from mljudge.packages.native.statement import statement_of
from mljudge_tools.export.markup import dmoj_markdown, html_page, latex, latex_statement


@pytest.mark.parametrize("slug", catalog.slugs())
def test_every_formula_reaches_latex_unchanged(slug):
    statement = statement_of(catalog.find(slug))
    converted = " ".join(latex_statement(statement).split())
    formulas = re.findall(r"\$\$?[^$]+\$\$?", " ".join(statement.markdown().split()))
    assert formulas
    assert [formula for formula in formulas if formula not in converted] == []


def test_prose_and_code_stay_text_in_latex():
    assert latex(r"50% of \input{a_b} & `$x$ #`").strip() == (
        r"50\% of {\textbackslash}input\{a\_b\} \& \texttt{\$x\$ \#}"
    )


def test_a_formula_on_several_lines_is_not_read_as_a_list():
    assert latex("$$\na\n- b\n$$").strip() == "$$ a - b $$"


def test_dmoj_gets_inline_mathematics_between_tildes():
    assert dmoj_markdown("$a~b_i$ ~ `$x$` $$c$$") == "~a\\ b_i~ \\~ `$x$` $$c$$\n"


def test_the_page_has_mathml_and_samples_but_no_editorial():
    statement = statement_of(catalog.find("layernorm"))._replace(title="<b>", editorial="Spoiler")
    page = html_page(statement)
    assert "<mfrac>" in page
    assert statement.samples[0][1] in page
    assert "<b>" not in page
    assert "Spoiler" not in page + latex_statement(statement)
