"""A statement is its author's text, and never markup or script."""

import pytest

from mljudge.views.html_statement import statement_html


@pytest.mark.parametrize(
    ("markdown", "forbidden"),
    [
        ("<script>alert(1)</script>", "<script"),
        (r"$\text{<script>alert(1)</script>}$", "<script"),
        (r"$\text{&#x3C;script&#x3E;}$", "<script"),
        (r"$\frac{<script>$", "<script"),
        (r"$\href{javascript:alert(1)}{x}$", "href="),
        (r"$\style{position:fixed}{x}$", "style="),
        ("[x](javascript:alert(1))", "href="),
    ],
)
def test_a_statement_cannot_run_code(markdown, forbidden):
    assert forbidden not in statement_html(markdown)


def test_latex_becomes_mathml_or_else_stays_readable():
    assert "<mo>&lt;</mo><mi>ε</mi>" in statement_html(r"$a < \varepsilon$")
    assert 'display="block"' in statement_html(r"$$\frac{1}{2}$$")
    assert r"<code>\frac{</code>" in statement_html(r"$\frac{$")
