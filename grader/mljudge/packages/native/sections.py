"""The sections of a statement that a problem's declaration gives, as Markdown."""

from mljudge.problem import Problem
from mljudge.results import MIB
from mljudge.values.fields import Field
from mljudge.values.metrics import METRICS
from mljudge.values.rules import SLACK, Rounded
from mljudge.values.shapes import OPEN
from mljudge.values.structured import LETTERS, SPACE_MARK, Tokens
from mljudge.values.text import lines


def declared_sections(problem: Problem) -> str:
    """Input, Output and Constraints."""
    output = _layout(problem.outputs)
    if any("//" in axis for field in problem.outputs for axis in field.axes):
        output += "\n\nHere `//` divides and rounds down."
    parts = ["## Input", _layout(problem.inputs) + _input_note(problem), "## Output", output]
    return "\n\n".join([*parts, _rule(problem), "## Constraints", _constraints(problem)])


def _layout(fields: list[Field]) -> str:
    items = []
    for block in lines(fields):
        first = block[0]
        if not first.axes:
            items.append("One line: " + "; ".join(_named(field) for field in block) + ".")
            continue
        *outer, last = first.axes
        kind = {int: "integers", float: "numbers", str: "strings"}[first.kind]
        row = kind if first.axes == [OPEN] else f"`{last}` {kind}"
        factors = [f"({axis})" if set(axis) & set("+-/") else axis for axis in outer]
        rows = f"`{' * '.join(factors if outer[1:] else outer)}` lines" if outer else "One line"
        order = ""
        if len(outer) > 1:
            order = f" Its shape is `({', '.join(first.axes)})`; later indices change faster."
        items.append(f"{rows} of {row}: {_named(first)}.{order}")
    return items[0] if len(items) == 1 else "\n".join(f"- {item}" for item in items)


def _named(field: Field) -> str:
    return f"`{field.name}`, {field.doc}" if field.doc else f"`{field.name}`"


def _input_note(problem: Problem) -> str:
    notes = [
        f"`{field.name}` itself is not given." for field in problem.inputs if not field.written
    ]
    if any(field.real for field in problem.inputs):
        notes.append("Real numbers may be written like `2`, `-0.25` or `1e-05`.")
    if any(" " in getattr(field, "alphabet", "") for field in problem.inputs):
        notes.append(
            f"A program reads and prints each space inside a text as `{SPACE_MARK}`; "
            "a function gets and returns real spaces."
        )
    return "\n\n" + " ".join(notes) if notes else ""


def _rule(problem: Problem) -> str:
    rule = problem.rule
    sentences = []
    compared = [] if problem.check else [field for field in problem.outputs if not field.metric]
    reals = any(field.real for field in compared)
    if reals and isinstance(rule, Rounded):
        unit = 10.0**-rule.decimals
        slack = _math(SLACK * unit)
        sentences.append(
            f"Round each real number to {rule.decimals} decimals, as `%.{rule.decimals}f` does. "
            "Unrounded or truncated values fail. Precisely, a printed number is right when "
            f"it lies within {slack} of a {rule.decimals}-decimal value that is itself within "
            f"{_math(unit / 2)} + {slack} of the true value. So either neighbour passes at a near "
            "tie, and trailing zeros and the sign of zero do not matter."
        )
    elif reals and not isinstance(rule, Rounded):
        sentences.append(
            f"A real number is right when its absolute error is at most {_math(rule.absolute)} or "
            f"its relative error is at most {_math(rule.relative)}. Compute in double precision."
        )
    for kind, words in (int, "Integers"), (str, "Text"):
        if any(field.kind is kind for field in compared):
            sentences.append(f"{words} must be exact.")
    sentences += filter(None, map(_freedom, problem.outputs))
    return " ".join([*sentences, "Any whitespace separates values."])


def _freedom(field: Field) -> str:
    """What a setter's one word lets an output be."""
    name, rows = f"`{field.name}`", len(field.axes) > 1
    if field.implied:
        return f"A function does not return {name}."
    if field.up_to == "sign":
        return f"{'Each row of ' * rows}{name} may have either sign."
    if field.up_to == "order":
        return f"The {'rows' if rows else 'entries'} of {name} may come in any order."
    if not (metric := field.metric):
        return ""
    text = f"A test is passed when the {METRICS[metric.name]} of {name} is {metric.goal}."
    if metric.scale:
        text += (
            f" Short of that its score falls evenly, to nothing at {metric.scale[0]:g}, and a "
            "group earns its points times its lowest score."
        )
    return text


def _math(value: float) -> str:
    return f"${_tex(value)}$"


def _tex(value: float) -> str:
    if value == 0 or 1e-3 <= abs(value) < 1e5:
        return f"{value:.12g}"
    mantissa, exponent = f"{value:.11e}".split("e")
    factor = mantissa.rstrip("0").rstrip(".")
    lead = {"1": "", "-1": "-"}.get(factor, factor + r" \times ")
    return f"{lead}10^{{{int(exponent)}}}"


def _whole(names: list[str], array: bool) -> str:
    return "an integer " if array or len(names) == 1 else "integers "


def _constraints(problem: Problem) -> str:
    by_bounds: dict[tuple[str, bool, bool], list[str]] = {}
    extras = []
    for field in problem.inputs:
        low, high = (f"`{b}`" if isinstance(b, str) else _math(b) for b in (field.low, field.high))
        span = f"from {low} to {high}"
        if isinstance(field, Tokens):
            letters = "a to z" if field.alphabet == LETTERS else field.alphabet.replace(" ", "")
            span += f" characters, out of `{letters}`" + " and the space" * (" " in field.alphabet)
        key = (span, bool(field.axes), field.integer)
        by_bounds.setdefault(key, []).append(f"`{field.name}`")
        if field.law:
            extras.append(f"In `{field.name}`, {field.law}.")
        if field.require:
            sentence = field.require[1].rstrip(".")
            extras.append(f"{sentence[:1].upper()}{sentence[1:]}.")
    items = [
        f"{'Each entry of ' * array}{', '.join(names)}: {_whole(names, array) * integer}{span}."
        for (span, array, integer), names in by_bounds.items()
    ]
    limits = problem.limits
    extras.append(
        f"Each test may use {limits.cpu_seconds:g} s of CPU time and "
        f"{limits.memory_bytes / MIB:g} MiB of memory."
    )
    return "\n".join(f"- {item}" for item in items + extras)
