"""A statement is its author's text, and never markup or script."""

import pytest
from PIL import Image

from commands import judge
from mljudge.views.html_statement import statement_html
from server.programs import sum_package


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


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"Print \texttt{YES} if $n$ is even", "<code>YES</code>"),
        (r"Print \verb|a_b|", "<code>a_b</code>"),
        (r"Print \textsf{sans}", "Print sans"),
        (r"Print \mbox{boxed}", "Print boxed"),
        ("\\begin{verbatim}\nas typed\n\\end{verbatim}", "as typed"),
        (r"\begin{enumerate}\item one \item two\end{enumerate}", "<ol>"),
        (r"From \$a to b\$.", "From $a to b$."),
    ],
    ids=["texttt", "verb", "textsf", "mbox", "verbatim", "numbers", "dollar"],
)
def test_a_latex_statement_loses_nothing_on_its_page(site, tmp_path, latex, shown):
    site.add_problem(sum_package(tmp_path, ("problem.tex", latex)))
    assert shown in site.user().text("/problems/sum/")


def test_a_latex_statements_image_shows(site, tmp_path):
    folder = sum_package(tmp_path, ("problem.tex", r"\includegraphics{graph}"))
    Image.new("RGB", (4, 4)).save(folder / "problem_statement/graph.png")
    site.add_problem(folder)
    assert '<img src="data:image/' in site.user().text("/problems/sum/")


@pytest.mark.slow
def test_our_own_export_shows_its_code_words(site, tmp_path):
    judge("export", "early-stopping", "--format", "kattis", "--out", tmp_path / "stop")
    site.add_problem(tmp_path / "stop")
    assert "<code>patience</code>" in site.user().text("/problems/stop/")
