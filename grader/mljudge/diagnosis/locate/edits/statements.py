"""Changes to whole statements: how they assign, where they stand, and those that are missing."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from mljudge.diagnosis.locate.code import FUNCTIONS, LOOPS, Edit, lines_of, own_nodes
from mljudge.diagnosis.locate.edits.workbench import INT, OPERATORS, Option, Workbench, mismatch

_BLOCKS = *LOOPS, ast.If, ast.With


def edits(bench: Workbench, node: ast.stmt) -> Iterator[tuple[float, Edit]]:
    """Each change, with its cost."""
    code = bench.code
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)) or _is_docstring(node):
        return
    if not hasattr(node, "body"):
        for cost, text in [*_assignments(bench, node), *_sequels(bench, node)]:
            yield cost, Edit(*code.span(node), text)
    elif isinstance(node, ast.If):
        yield from ((2.4, bench.replacing(node.test, word)) for word in ("True", "False"))
        start = code.span(node)[0]
        if code.text.startswith("elif", start):
            yield 2.0, Edit(start, start + 4, "if")
        else:
            yield 2.0, Edit(start, start + 2, "elif")
            yield 3.0, Edit(start, start + 2, "while")
    yield from _renamed(bench, node)
    yield from _twice(bench, node)
    if not code.lines[node.lineno - 1][: node.col_offset].strip():
        yield from _moves(bench, node)


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _assignments(bench: Workbench, node: ast.stmt) -> Iterator[Option]:
    of = bench.code.of
    if not isinstance(node, ast.Return | ast.Pass):
        yield 1.8, "pass"
    match node:
        case ast.Assign([target], value) if not isinstance(target, ast.Tuple):
            for cost, sign in (0.8, "+"), (1.6, "-"), (2.0, "*"), (2.4, "/"):
                yield cost, f"{of(target)} {sign}= {of(value)}"
            yield 2.2, f"{of(target)}[:] = {of(value)}"
            yield 3.0, f"{of(target)} = {of(target)} + {bench.operand(value)}"
            if not bench.kind(value).shape:
                yield from (
                    (3.0, f"{of(target)} = {f}({of(target)}, {of(value)})") for f in ("max", "min")
                )
            if isinstance(value, ast.Name) and isinstance(target, ast.Name):
                yield 2.0, f"{of(value)} = {of(target)}"
        case ast.Assign([*targets], value) if len(targets) > 1:
            yield 0.8, "; ".join(f"{of(target)} = {of(value)}" for target in targets)
            yield from ((1.6, f"{of(target)} = {of(value)}") for target in targets)
        case ast.AugAssign(target, operator, value):
            old = OPERATORS[type(operator)]
            yield 1.2, f"{of(target)} = {of(value)}"
            yield 1.2, f"{of(target)} = {of(target)} {old} {bench.operand(value)}"
            for sign in "+-*/":
                yield 0.8 if sign + old in "+-+ */*" else 2.2, f"{of(target)} {sign}= {of(value)}"
            if isinstance(target, ast.Subscript) and "numpy" in bench.modules and old in "+-":
                function = f"{bench.modules['numpy']}.{'add' if old == '+' else 'subtract'}.at"
                yield 1.8, f"{function}({of(target.value)}, ({of(target.slice)}), {of(value)})"
        case ast.Expr(value):  # A result that is thrown away.
            names = [one for one in own_nodes(node) if isinstance(one, ast.Name | ast.Attribute)]
            for name in (name for name in names if not bench.is_callee(name)):
                yield 1.6, f"{of(name)} = {of(value)}"
            yield 2.4, f"return {of(value)}"
        case ast.Break() | ast.Continue():
            yield 0.8, "continue" if isinstance(node, ast.Break) else "break"


def _sequels(bench: Workbench, node: ast.stmt) -> Iterator[Option]:
    """The statement and then one that was left out, such as carrying a state to the next turn."""
    code = bench.code
    if isinstance(node, ast.Return):
        return
    lead = "" if isinstance(node, ast.Pass | ast.Break | ast.Continue) else f"{code.of(node)}; "
    extra = -2.5 if not lead else 0.0 if code.block(node)[-1] is node else 0.8
    around = list(code.ancestors(node))
    if any(isinstance(one, LOOPS) for one in around) and isinstance(around[0], ast.If):
        yield from ((2.4 + extra, lead + word) for word in ("break", "continue"))
    variables = [p for p in bench.parts_at(node) if re.fullmatch(r"(self\.)?\w+", p.text)]
    loop = next((one for one in around if isinstance(one, (*LOOPS, *FUNCTIONS))), code.tree)
    stores = (one for one in ast.walk(loop) if isinstance(getattr(one, "ctx", 0), ast.Store))
    fresh = {code.of(one) for one in stores}
    for target in variables:
        name, cost = target.text, 3.6 + extra
        if target.kind.form == "list":
            yield cost + 0.6, f"{lead}{name}.reverse()"
            yield cost + 1.2, f"{lead}{name} = []"
        elif target.kind.form == "tensor":
            yield cost + 0.8, f"{lead}{name}.grad = None"
        elif not target.kind.form:
            yield from ((cost + 0.8, f"{lead}{name} {step}") for step in ("= 0", "+= 1"))
        for source in (part for part in variables if part.text in fresh and part is not target):
            if mismatch(target.kind, source.kind) == 0:
                # Such as `c` and `c_new`, or `self.peak` and `peak`.
                akin = not {*re.split("[._]", name)}.isdisjoint(re.split("[._]", source.text))
                unlikely = 1.6 * (name in fresh) - 2.0 * (akin and name not in fresh)
                yield cost + source.cost + unlikely, f"{lead}{name} = {source.text}"
                if source.cost < 0:
                    yield from ((cost - 0.5, f"{lead}{name} {s}= {source.text}") for s in "+-*")


def _renamed(bench: Workbench, node: ast.stmt) -> Iterator[tuple[float, Edit]]:
    """Two names exchanged throughout a statement, or another in every place of one."""
    names = [n for n in own_nodes(node) if isinstance(n, ast.Name) and not bench.is_callee(n)]
    counts, kinds = Counter(n.id for n in names), {n.id: bench.kind(n) for n in names}

    def edit(new: dict[str, str]) -> Edit:
        return _several(bench, node, {one: new[one.id] for one in names if one.id in new})

    for a, b in combinations(list(counts)[:12], 2):
        if (unlike := mismatch(kinds[a], kinds[b])) is not None:
            yield 2.4 + unlike, edit({a: b, b: a})
    for name in (name for name, count in counts.items() if count > 1):
        for part in bench.parts_at(node):
            if (unlike := mismatch(kinds[name], part.kind)) is not None:
                yield 2.2 + unlike + part.cost, edit({name: part.text})


def _twice(bench: Workbench, node: ast.stmt) -> Iterator[tuple[float, Edit]]:
    """The same change in two places, as for rows and for columns."""
    nodes = [
        one for one in own_nodes(node) if isinstance(one, ast.expr) and not bench.is_callee(one)
    ]
    loads = [one for one in nodes if isinstance(getattr(one, "ctx", None), ast.Load)]
    counts = [one for one in loads if isinstance(one, ast.Name) and bench.kind(one) == INT][:6]
    steps = [(3.0, "+ 1"), (3.0, "- 1")]
    for part in bench.parts_at(node):
        if part.kind == INT and part.text.isidentifier():
            steps += [(4.0 + part.cost, f"* {part.text}"), (4.8 + part.cost, f"- {part.text}")]
    for a, b in combinations(counts, 2):
        if type(bench.code.parent[a]) is type(bench.code.parent[b]):
            for cost, step in steps:
                yield (
                    cost,
                    _several(bench, node, {n: f"({bench.code.of(n)} {step})" for n in (a, b)}),
                )
    constants = [one for one in nodes if isinstance(one, ast.Constant) and type(one.value) is int]
    for value, count in Counter(one.value for one in constants).items():
        for new in (0, 1, -1, 2) if count > 1 else ():
            changes = {one: repr(new) for one in constants if one.value == value}
            yield 2.2, _several(bench, node, dict(changes.items()))


def _several(bench: Workbench, node: ast.stmt, changes: dict[ast.AST, str]) -> Edit:
    """One edit for several changes in a statement, which leaves out the statement's body."""
    (start, end), last = bench.code.span(node), max(bench.code.span(one)[1] for one in changes)
    text = bench.rewritten(node, changes)
    return Edit(start, last, text[: len(text) - (end - last)])


def _moves(bench: Workbench, node: ast.stmt) -> Iterator[tuple[float, Edit]]:
    """A statement past its neighbours, out of its block, or into a block beside it."""
    code, block = bench.code, bench.code.block(node)
    at, outer = block.index(node), code.parent[node]

    def before(other: ast.stmt) -> Edit:
        return _moved(bench, node, other.lineno, other.col_offset)

    def after(other: ast.stmt) -> Edit:
        return _moved(bench, node, lines_of(other).stop, other.col_offset)

    for gap, other in enumerate(reversed(block[max(at - 4, 0) : at])):
        yield 1.8 + 0.4 * gap, before(other)
        if isinstance(other, _BLOCKS):
            yield 1.2 + gap, after((getattr(other, "orelse", None) or other.body)[-1])
            yield 2.6 + gap, after(other.body[-1])
    for gap, other in enumerate(block[at + 1 : at + 5]):
        yield 1.8 + 0.4 * gap, after(other)
        if isinstance(other, _BLOCKS):
            yield 1.4 + 0.3 * gap, before(other.body[0])
    if isinstance(outer, _BLOCKS) and len(block) > 1:
        yield 1.2 + 0.8 * (block[-1] is not node), after(outer)
        yield 1.4 + 0.6 * (block[0] is not node), before(outer)
        if 0 < at < len(block) - 1:  # All the rest of the block is indented too far.
            rows = range(node.lineno, lines_of(block[-1]).stop)
            text = _indented(bench, rows, outer.col_offset - node.col_offset)
            yield 2.2, Edit(code.starts[rows.start], code.starts[rows.stop], text)


def _indented(bench: Workbench, rows: range, shift: int) -> str:
    lines = [bench.code.lines[row - 1] for row in rows]
    unit = "\t" if "\n\t" in bench.code.text else " "
    return "".join(
        (unit * shift + line if shift > 0 else line[-shift:]) + "\n" if line.strip() else "\n"
        for line in lines
    )


def _moved(bench: Workbench, node: ast.stmt, line: int, column: int) -> Edit:
    """The edit that puts a statement at a column, before what is now a line."""
    code, rows = bench.code, lines_of(node)
    text = _indented(bench, rows, column - node.col_offset)
    start, end, place = code.starts[rows.start], code.starts[rows.stop], code.starts[line]
    if place <= start:
        return Edit(place, end, text + code.text[place:start])
    if not code.text[end:place].strip():
        return Edit(start, end, text)
    return Edit(start, place, code.text[end:place] + text)
