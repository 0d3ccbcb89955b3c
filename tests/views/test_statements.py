"""One statement, read from Markdown and rendered in each dialect."""

import re
import shutil
from base64 import b64encode

import pytest

from mljudge.packages import catalog
from mljudge.packages.native.statement import statement_of
from mljudge.packages.statement import Statement
from mljudge.views.dmoj_statement import dmoj_markdown
from mljudge.views.html_statement import statement_faults, statement_html, statement_page
from mljudge.views.latex_statement import latex, latex_statement
from mljudge.views.terminal_statement import plain_math, statement_text
from mljudge_tools.authoring.scaffold import new_problem

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    new_problem(folder := tmp_path_factory.mktemp("pristine") / "centre")
    return folder


@pytest.fixture
def read(pristine, tmp_path):
    def statement(text, **images):
        folder = shutil.copytree(pristine, tmp_path / "centre")
        (folder / "statement.md").write_bytes(text.encode())
        for name, data in images.items():
            (folder / f"{name}.svg").write_bytes(data)
        return statement_of(catalog.find(str(folder)))

    return statement


@pytest.mark.parametrize("slug", catalog.slugs())
def test_every_bundled_formula_is_drawn_and_reaches_latex_unchanged(slug):
    statement = statement_of(catalog.find(slug))
    assert list(statement_faults(statement)) == []
    converted = " ".join(latex_statement(statement, {}).split())
    formulas = re.findall(r"\$\$?[^$]+\$\$?", " ".join(statement.markdown(False).split()))
    assert formulas
    assert [formula for formula in formulas if formula.strip("$ ") not in converted] == []


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_hints_are_a_list_apart_from_all_that_is_shown(read, ending):
    text = "Do.\n```\n## Editorial\n```\n## HINTS\n1. Spoil $x$\n   more.\n2. Two\n## Editorial\nE"
    statement = read("\ufeff" + text.replace("\n", ending))
    assert (statement.hints, statement.editorial) == (["Spoil $x$\nmore.", "Two"], "E")
    assert statement.text.startswith("Do.\n```\n## Editorial\n```")
    assert "Spoil" not in statement.markdown(editorial=True)


def test_images_are_written_into_the_page_that_shows_them(read):
    text = "![a](Fig%20a.svg) ![b][b]\n\n[b]: b.svg\n## Editorial\n![c](c.svg)"
    images = {"Fig a": SVG, "b": SVG + b" ", "c": SVG + b"    "}
    statement = read(text, **images)
    shown = re.findall(r'src="data:image/svg\+xml;base64,([^"]*)', statement_page(statement))
    assert shown == [b64encode(images[name]).decode() for name in ("Fig a", "b")]
    assert b64encode(images["c"]).decode() not in statement.with_images()
    assert "[Figure: a]" in statement_text("", statement.text)


def test_an_image_outside_the_folder_is_missing(read, tmp_path):
    (tmp_path / "out.svg").write_bytes(SVG)
    statement = read("![](../out.svg) ![](none.png) ![](problem.py)")
    assert statement.images == {}
    assert [fault.split()[2] for fault in statement_faults(statement)] == [
        "../out.svg",
        "none.png",
        "problem.py",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"$\softmax(x)$", r"\softmax is not known"),
        (r"$$\frac{a}{b$$", "braces"),
        (r"$\frac{a}$", "argument"),
        ("$a & b$", "&"),
        (r"\(\alpha\)", r"\alpha stands outside"),
    ],
)
def test_mathematics_that_a_page_cannot_draw_is_listed(text, cause):
    (fault,) = statement_faults(Statement("", "", hints=[text]))
    assert cause in fault


def test_an_aligned_formula_becomes_a_table():
    assert "<mtable" in statement_html(r"$$\begin{aligned}a&=b\\c&=d\end{aligned}$$")


def test_prose_and_code_stay_text_in_latex():
    assert latex(r"50% of \input{a_b} & `$x$ #` @", {}).strip() == (
        r"50\% of {\textbackslash}input\{a\_b\} \& \texttt{\$x\$ \#} @"
    )


def test_a_formula_on_several_lines_is_not_read_as_a_list():
    assert latex("$$\na\n- b\n$$", {}).strip() == "$$a - b$$"


@pytest.mark.parametrize(
    ("formula", "plain"),
    [
        (r"\ln \frac{f(a)}{b}", "ln (f(a) / b)"),
        (r"x - \frac{a}{b + 1} c", "x - (a / (b + 1)) c"),
        (r"y = \frac{a}{b} + f(\frac{1}{2}).", "y = a/b + f(1/2)."),
        (r"\frac{\frac{a}{b}}{c}", "(a/b) / c"),
        (r"\frac{a}{b}^2", "(a/b)²"),
    ],
)
def test_a_terminal_brackets_a_fraction_unless_it_is_a_whole_term(formula, plain):
    assert plain_math(formula) == plain


def test_dmoj_gets_inline_mathematics_between_tildes():
    assert dmoj_markdown("$a~b_i$ ~ `$x$` $$c$$") == "~a\\ b_i~ \\~ `$x$` $$c$$\n"


def test_dmoj_keeps_the_structure():
    text = "## A\n\n3. *b*\n   - c\n\n> [d](e) \\* <f>\n\n| g |\n|---|\n| `h\\|` |\n\n```py\ni\n```"
    words = lambda markdown: re.sub(r"</?p>|\s", "", statement_html(markdown))  # noqa: E731
    assert words(dmoj_markdown(text)) == words(text)


def test_the_page_has_mathml_and_samples_but_no_editorial():
    statement = statement_of(catalog.find("layernorm"))._replace(title="<b>", editorial="Spoiler")
    page = statement_page(statement)
    assert "<mfrac>" in page
    assert statement.samples[0][1] in page
    assert "<b>" not in page
    assert "Spoiler" not in page + latex_statement(statement, {})
