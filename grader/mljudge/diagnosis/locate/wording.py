"""Put the evidence in the statement's terms. Of the reference, only names are told."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from mljudge.diagnosis.locate.inside.recording import INFINITE, NOT_A_NUMBER, reals_in
from mljudge.diagnosis.locate.probes import Probe
from mljudge.diagnosis.locate.study import Study
from mljudge.packages.native.statement import statement_of
from mljudge.values.shapes import evaluate
from mljudge.values.words import listed

MOST_NAMES = 6
_ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
]


def evidence(study: Study, lines: list[int]) -> Iterator[str]:
    """Sentences on what is right, and on what is first wrong."""
    if crash := study.trace.crash:
        if crash.is_endless:
            yield "It does not finish, even on a small input."
        else:
            yield f"On a small input it raises {crash.name}: {crash.message}".strip(": \n.") + "."
            yield from _shapes(study)
    elif study.has_answer:
        yield "The right numbers are all computed, but are then changed, misplaced or misprinted."
    else:
        yield from _values(study)
        for at in study.losses[:1]:
            text = _short(study, node := study.node(at))
            if {INFINITE, NOT_A_NUMBER} & set(study.steps[at].numbers):
                yield f"`{text}` gives NaN or an infinity."
            elif vars(node)["lineno"] in lines:
                yield f"Your values first leave the right path at `{text}`."


def _short(study: Study, node: ast.AST) -> str:
    text = " ".join(study.code.of(node).split())
    return text if len(text) <= 50 else text[:47] + "..."


def _values(study: Study) -> Iterator[str]:
    missing = {number for at in study.missing for number in study.truth.steps[at].numbers}
    named = _named_values(study)
    every, turns, right = Counter(name for name, _ in named), Counter[str](), []
    for name, numbers in named:
        turns[name] += 1
        if study.own.hold(numbers):
            right.append(name)
        elif not missing.isdisjoint(numbers):
            break
    else:
        return
    if shown := [one for one in dict.fromkeys(right) if one != name][-MOST_NAMES:]:
        so_far = " so far" * any(every[one] > turns[one] for one in shown)
        plural = shown[1:] or re.fullmatch("[a-z]{3,}[^aisu]s", shown[0])
        yield f"Your {listed(shown)} {'are' if plural else 'is'} right{so_far}."
    if every[name] > 1:
        name = (
            f"the {_ORDINALS[turns[name] - 1]} {name}" if turns[name] <= 10 else f"a later {name}"
        )
    yield f"The first value that nothing of yours matches is {name}."


def _named_values(study: Study) -> list[tuple[str, tuple[float, ...]]]:
    """The values that the reference makes and the statement names, in order, each once."""
    truth, package = study.truth, study.probe.package
    spelling = _spellings(statement_of(package, with_samples=False).text)
    spelling |= {field.name.lower(): field.name for field in package.problem.outputs}
    named = [(spelling[n.lower()], numbers) for n, numbers in truth.named if n.lower() in spelling]
    named += [(output.field.name, reals_in(output.flat)) for output in truth.outputs]
    inputs, firsts = set(truth.inputs), dict[tuple[float, ...], str]()
    # These may be right and match nothing.
    free = {field.name for field in package.problem.outputs if field.up_to or field.metric}
    for name, numbers in named:
        if name not in free and not inputs.issuperset(numbers):
            firsts.setdefault(tuple(numbers), name)
    return [(name, numbers) for numbers, name in firsts.items()]


def _spellings(statement: str) -> dict[str, str]:
    """The statement's symbols and words, by their lower case. \\hat m is m_hat."""
    statement = re.sub(r"\\(hat|bar|tilde)[ {]+(\w)\}?", r" \2_\1 ", statement)
    symbols = " ".join(re.findall(r"\$+[^$]+\$+|`[^`]+`", statement))
    words = re.findall(r"\b[a-z]{4,}s\b", statement)
    words += re.findall(r"\b(?:[Tt]he|[Aa]n?|[Ii]ts|[Tt]heir)\s+([a-z]{4,})", statement)
    found = [*words, *re.findall(r"[A-Za-z]+", symbols), *re.findall(r"[A-Za-z]\w*", symbols)]
    spelt = {word.lower(): word for word in found}
    return spelt | {word: word for word in found if word.islower()}


def _shapes(study: Study) -> Iterator[str]:
    """The shapes of the operands of an operation that failed."""
    for node in study.crashed_at[:1]:
        parts = [*ast.iter_child_nodes(node), *ast.iter_child_nodes(getattr(node, "func", node))]
        parts += [item for part in parts for item in getattr(part, "elts", ())]
        told = {}
        for part in (part for part in parts if isinstance(part, ast.expr)):
            kinds = (k for n, k in study.kinds.items() if _is_same(study, n, part))
            if (kind := study.kinds.get(part) or next(kinds, None)) and kind.shape:
                told[_short(study, part)] = _named_shape(study.probe, kind.shape)
        if told:
            yield listed([f"`{text}` has the shape {shape}" for text, shape in told.items()]) + "."


def _is_same(study: Study, a: ast.AST, b: ast.AST) -> bool:
    return study.code.variable(a) == (study.code.variable(b) or ())


def _named_shape(probe: Probe, shape: tuple[int, ...]) -> str:
    """A shape by the problem's sizes, where a length can be only one of them."""
    problem, sizes = probe.package.problem, probe.sizes
    axes = [axis for field in problem.inputs for axis in field.axes if axis not in sizes]
    declared = {axis: evaluate(axis, probe.values) for axis in axes}
    made: dict[str, float] = {f"{a} * {b}": sizes[a] * sizes[b] for a, b in combinations(sizes, 2)}
    made |= {f"{a} / {b}": sizes[a] / sizes[b] for a in sizes for b in sizes if sizes[b] > 1}
    # A quotient that must be whole, such as a head's width, is as likely as any size.
    rules = " ".join(str(field.require) for field in problem.inputs)
    wholes = (f"{a} / {b}" for a, b in re.findall(r"(\w+) % (\w+) == 0", rules))
    likely = {**sizes, **{text: made[text] for text in wholes if text in made}}

    def name(length: int) -> str:
        for names in likely, declared, made:
            if length > 1 and (fitting := [text for text in names if names[text] == length]):
                alone = len(fitting) <= (2 if names is likely else 1)
                return " or ".join(fitting) if alone else str(length)
        return str(length)

    comma = "," * (len(shape) == 1)
    named, plain = (f"({', '.join(map(spell, shape))}{comma})" for spell in (name, str))
    return plain if named == plain else f"{named} = {plain}"
