"""A failed test's data as text, by name and shape."""

from collections.abc import Iterator

from mljudge.packages.native.package import Package
from mljudge.problem import Values
from mljudge.results import TestResult, Verdict
from mljudge.values.outputs import BadOutput, Output, cut, entries
from mljudge.values.shapes import chunks, flatten, nest, shape_text

WIDTH, ROWS, WINDOW = 88, 6, 6
PRINTED_LINES, PRINTED_CHARACTERS = 30, 4000


def exhibits(package: Package, result: TestResult, function: bool) -> tuple[tuple[str, str], ...]:
    """The input. For a function, also what was expected, what it returned and what it printed."""
    values = package.parse(result.test.input())
    fields = package.problem.inputs
    inputs = [Output(f, f.shape(values), flatten(values[f.name])) for f in fields]
    found = [("given" if function else "input", _listed(inputs, {}))]
    if function and result.verdict == Verdict.WA:
        expected = _outputs(package, values, result.test.answer())
        got = (
            [] if result.execution.complaint else _outputs(package, values, result.execution.stdout)
        )
        starts = {
            a.field.name: min(package.checker.misses(a.field, a.flat, b.flat), default=0)
            for a, b in zip(got, expected)
        }
        found += [("expected", _listed(expected, starts)), ("got", _listed(got, starts))]
    if function:
        said = result.execution.stderr.decode(errors="backslashreplace").rstrip()
        shown = said[-PRINTED_CHARACTERS:].split("\n")[-PRINTED_LINES:]
        label = "error" if result.verdict == Verdict.RE else "printed"
        found.append((label, "\n".join(["..."] * ("\n".join(shown) != said) + shown)))
    return tuple((label, text) for label, text in found if text)


def _outputs(package: Package, values: Values, text: bytes) -> list[Output]:
    try:
        found = cut(package.problem.outputs, values, text.split())
    except BadOutput:
        return []
    rule = package.problem.rule

    def real(word: bytes) -> float:
        """With the answer's digits, so that a right value looks the same as the expected one."""
        value = float(word)
        return float(format(float(rule.write(value)), rule.spec)) if abs(value) < 1e100 else value

    return [
        one._replace(flat=list(map(real, one.flat))) if one.field.real else entries(one)
        for one in found
        if not one.field.implied
    ]


def _listed(named: list[Output], starts: dict[str, int]) -> str:
    """Single values share lines, and each array has its own."""
    lines: list[str] = []
    joins = False
    for one in named:
        if one.shape:
            lines += _array(one, starts.get(one.field.name, 0))
        else:
            text = f"{one.field.name} = {one.flat[0]!r}"
            if joins and len(lines[-1]) + len(text) < WIDTH:
                lines[-1] += ", " + text
            else:
                lines.append(text)
        joins = not one.shape
    return "\n".join(lines)


def _array(one: Output, start: int) -> Iterator[str]:
    field, shape, flat = one
    named = f"{shape_text(field.axes)} = " * all(axis.isidentifier() for axis in field.axes)
    head = f"{field.name} {named}{shape_text(shape)}:"
    if len(flat) < WIDTH and len(line := f"{head} {nest(flat, shape)}") <= WIDTH:
        yield line
        return
    few = len(flat) <= ROWS * WIDTH // 3
    rows = [f"  {row}" for row in chunks(flat, shape[-1])] if few else []
    if rows and len(rows) <= ROWS and max(map(len, rows)) <= WIDTH:
        yield from (head, *rows)
        return
    start = max(min(start, len(flat) - WINDOW), 0)
    first = field.label(start, dict(zip(field.axes, shape)))
    span = "" if field.text or not flat else f", from {min(flat):.6g} to {max(flat):.6g}"
    yield f"{head} {len(flat):,} values{span}"
    yield f"  from {first}: {', '.join(map(repr, flat[start : start + WINDOW]))}"
