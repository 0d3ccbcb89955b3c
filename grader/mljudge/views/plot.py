"""An SVG plot of expected against printed values."""

import math

from mljudge.values.words import number

WIDTH, HEIGHT, LEFT, EDGE, BOTTOM = 640, 260, 96, 16, 28
POINTS = 200


def _values(data: bytes) -> list[float]:
    return [number(token) for token in data.split(None, POINTS)[:POINTS]]


def plot_svg(answer: bytes, output: bytes) -> str:
    """The first values of both by position, and their differences if those are too small to see."""
    expected, got = _values(answer), _values(output)
    figure = _figure(expected, got, "by position")
    errors = [printed - wanted for wanted, printed in zip(expected, got)]
    if figure and 0 < max(map(abs, errors)) < (max(expected) - min(expected)) / 30:
        figure += _figure([0.0] * len(errors), errors, "as differences from the expected value")
    return figure


def _figure(expected: list[float], got: list[float], caption: str) -> str:
    drawn = [[v for v in series if abs(v) < 1e300] for series in (expected, got)]
    if not all(drawn):
        return ""
    low, high = min(map(min, drawn)), max(map(max, drawn))
    if low == high:
        low, high = low - (abs(low) or 1), high + (abs(high) or 1)
    count = max(len(expected), len(got))

    def x(position: int) -> float:
        return round(LEFT + (position + 0.5) / count * (WIDTH - LEFT - EDGE), 1)

    def y(value: float) -> float:
        return round(EDGE + (high - value) / (high - low) * (HEIGHT - EDGE - BOTTOM - 10), 1)

    shapes = []
    for value in low, (low + high) / 2, high:
        shapes.append(f'<path class="grid" d="M{LEFT} {y(value)}H{WIDTH - EDGE}"/>')
        shapes.append(
            f'<text x="{LEFT - 8}" y="{y(value) + 4}" text-anchor="end">{value:.4g}</text>'
        )
    for at in range(0, count, math.ceil(count / 10)):
        shapes.append(f'<text x="{x(at)}" y="{HEIGHT - 8}" text-anchor="middle">{at}</text>')
    for at, (wanted, printed) in enumerate(zip(expected, got)):
        if low <= wanted <= high and low <= printed <= high:
            shapes.append(f'<path class="gap" d="M{x(at)} {y(wanted)}V{y(printed)}"/>')
    size = 6 if count <= 40 else 3.5
    for kind, series, radius in ("expected", expected, size), ("got", got, size / 2):
        shapes += [
            f'<circle class="{kind}" cx="{x(at)}" cy="{y(value)}" r="{radius}">'
            f"<title>{kind} at {at}: {value!r}</title></circle>"
            for at, value in enumerate(series)
            if low <= value <= high
        ]
    cut = f", the first {POINTS}" if count == POINTS else ""
    return (
        f'<figure><svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        f'aria-label="Expected and printed values">{"".join(shapes)}</svg><figcaption>'
        '<span class="expected">○ expected</span> and <span class="got">● got</span> '
        f"{caption}{cut}</figcaption></figure>"
    )
