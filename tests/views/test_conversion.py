"""An ICPC package's statement, in whichever format, keeps its words and shows its images."""

import html
import io
import re
import shutil

import pytest
from PIL import Image

from commands import write
from mljudge.errors import PackageError
from mljudge.packages import catalog
from mljudge.packages.icpc import conversion, pandoc
from mljudge.packages.loading import open_package
from mljudge.packages.native.statement import statement_of
from mljudge.views.html_statement import statement_faults, statement_html
from mljudge.views.latex_statement import latex_statement

TEX = "problem_statement/problem.en.tex"
needs_pandoc = pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed")


@pytest.fixture
def read(tmp_path):
    def statement(files):
        base = {"problem.yaml": "name: P\n", "data/secret/1.in": "1\n", "data/secret/1.ans": "1\n"}
        for name, data in (base | files).items():
            path = write(tmp_path / "p" / name, "")
            (tmp_path / "p" / path).write_bytes(data.encode() if isinstance(data, str) else data)
        with open_package(str(tmp_path / "p")) as package:
            return package.statement()

    return statement


def words(markdown):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", statement_html(markdown))).split())


def picture(kind):
    Image.new("RGB", (4, 4)).save(buffer := io.BytesIO(), kind)
    return buffer.getvalue()


@needs_pandoc
def test_no_word_of_latex_is_lost(read):
    source = r"""\problemname{P}
Print \texttt{YES} if $n$ is even % a spoiler \input{more}
\verb|%a_b| \textsf{sans} \mbox{box} \fbox{framed} \$5 or \$6 \unheard{of \either{one}}\vspace{1cm}
{\bf bold} \textsc{Caps} \parbox{2cm}{para} \scalebox{2}{big}\footnote{noted}
\begin{verbatim}
\input{more} % kept
\end{verbatim}
\begin{enumerate}\item first \item[own] second\end{enumerate}
\begin{description}\item[term] meaning\end{description}
\begin{tabular}{|l|p{2cm}|}\hline
\multicolumn{2}{c}{wide}\\ $|x|$ & up\newline down \begin{itemize}\item deep\end{itemize}\\
\texttt{'a|b'} & \makecell{the\\last}\end{tabular}
\begin{Input}in\end{Input}\begin{Output}\input{more}\end{Output}
"""
    statement = read({TEX: source, "problem_statement/more.tex": "out"})
    assert words(statement.text) == (
        "Print YES if n is even %a_b sans box framed $5 or $6 of one bold Caps para big [1] "
        r"\input{more} % kept first own second term meaning wide | x | up down deep 'a|b' the last "
        "Input in Output out noted ↩︎"
    )
    assert {"ol", "table", "h2", "code"} < set(
        re.findall(r"<(\w+)", statement_html(statement.text))
    )


@needs_pandoc
def test_figures_show_with_their_captions(read):
    source = r"""\illustration{0.3}{a b.jpg}{Credit}
\begin{centering}\begin{figure}\centering
\includegraphics[width=7cm]{img/c}\caption{Caption}\end{figure}\end{centering}
\begin{wrapfigure}{r}{2cm}\includegraphics{d.pdf}\end{wrapfigure}"""
    images = {"a b.jpg": picture("JPEG"), "img/c.png": picture("PNG"), "d.pdf": picture("PDF")}
    statement = read({TEX: source} | {f"problem_statement/{n}": d for n, d in images.items()})
    assert statement_html(statement.with_images()).count('src="data:image/webp;base64,') == 3
    assert words(statement.text) == "Credit Caption"


def test_latex_reads_nothing_outside_the_package(read, tmp_path):
    outside = write(tmp_path / "outside.tex", "PRIVATE")
    (tmp_path / "outside.png").write_bytes(picture("PNG"))
    source = rf"""\input{{{outside}}} \input{{../../outside}} \lstinputlisting{{{outside}}}
\let\get\input \get{{{outside}}} \subfile{{{outside}}} \includegraphics{{../../outside.png}}"""
    statement = read({TEX: source})
    assert ("PRIVATE" in statement.text, statement.images) == (False, {})
    assert "is not in the package" in statement.text


@pytest.mark.parametrize("source", [r"\input{problem.en}", r"\def\a{\a}\a", r"\def\a{\a\a x}\a"])
def test_endless_latex_ends(read, monkeypatch, source):
    monkeypatch.setattr(pandoc, "MAX_SECONDS", 1)
    try:
        assert source in read({TEX: source}).text
    except PackageError as error:
        assert TEX in str(error)


@needs_pandoc
def test_latex_that_does_not_parse_is_shown_as_it_is(read):
    assert words(read({TEX: "a } b \\begin{itemize} % spoiler"}).text) == r"a } b \begin{itemize} %"


@needs_pandoc
def test_a_web_page_keeps_its_structure_and_loses_its_scripts(read):
    page = r"<script>x()</script><h1>T</h1><ol><li>a &lt;b&gt; \(x\)</ol><img src=i.png>"
    statement = read({"problem.html": page, "i.png": picture("PNG")})
    assert (words(statement.text), list(statement.images)) == ("T a <b> x", ["i.png"])


@needs_pandoc
def test_our_own_latex_comes_back_word_for_word(read):
    ours = statement_of(catalog.find("adam"))._replace(explanation="")
    back = read({TEX: latex_statement(ours, {})})
    assert words(back.text).replace("’", "'") == words(ours.text)
    assert list(statement_faults(back)) == []


@pytest.mark.parametrize("status", [None, 6], ids=["missing", "too old"])
@pytest.mark.parametrize(
    ("path", "source", "kept"),
    [
        (TEX, "a \\input{b} % spoiler\n\\includegraphics{i j}", r"a more % \includegraphics{i j}"),
        ("problem.html", "a <!-- spoiler --><img src='i.png'>", "a <img src='i.png'>"),
    ],
)
def test_source_is_shown_without_pandoc(read, tmp_path, monkeypatch, status, path, source, kept):
    if status:
        (tmp_path / write(tmp_path / "pandoc", f"#!/bin/sh\nexit {status}\n")).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    beside = {"problem_statement/b.tex": "more", "problem_statement/i j.png": picture("PNG")}
    statement = read({path: source, "i.png": picture("PNG")} | beside)
    assert words(statement.text) == f"{words(conversion.NO_PANDOC)} {kept}"
    assert len(statement.images) == 1


def test_samples_are_shown_as_the_package_asks(read):
    files = {"1.in": "hidden", "1.in.statement": "shown", "1.ans": "hidden", "1.out": "```"}
    statement = read({f"data/sample/{name}": text for name, text in files.items()})
    assert words(statement.markdown()) == "Sample Input shown Output ```"
