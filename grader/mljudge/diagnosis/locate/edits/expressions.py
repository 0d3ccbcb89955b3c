"""Other ways to write an expression: another variable, operator, constant, order or bracket."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, permutations

from mljudge.diagnosis.locate.code import own_nodes
from mljudge.diagnosis.locate.edits.workbench import INT, OPERATORS, Option, Workbench, mismatch

_COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "=="}
_COMPARISONS |= {ast.NotEq: "!=", ast.In: "in", ast.NotIn: "not in"}
_CONFUSED = {"+": "- *", "-": "+", "*": "/ + @ **", "/": "* //", "//": "/ %", "%": "//"}
_CONFUSED |= {"**": "*", "@": "*", "&": "|", "|": "&", "^": "**"}
_OTHER_ATTRIBUTES = {"inf": "inf", "values": "indices", "indices": "values", "float32": "float64"}
_ARITHMETIC = ast.BinOp, ast.UnaryOp


def options(bench: Workbench, node: ast.expr) -> Iterator[Option]:
    """Each other way, with its cost."""
    stored = isinstance(getattr(node, "ctx", None), ast.Store)
    yield from _substitutes(bench, node)
    if not stored:
        yield from _unwrapped(bench, node)
        yield from _moved(bench, node)
    match node:
        case ast.Constant(value):
            yield from _constants(bench, value)
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
            yield from _constants(bench, -value)
        case ast.BinOp():
            yield from _operations(bench, node)
            yield from _bracketed(bench, node)
        case ast.Compare(left, [operator], [right]):
            a, b, old = bench.operand(left), bench.operand(right), _COMPARISONS.get(type(operator))
            signs = list(_COMPARISONS.values())
            for sign in signs[6:] if "in" in (old or "") else signs[:6]:
                yield 0.5 if sign[0] == (old or " ")[0] else 1.5, f"{a} {sign} {b}"
        case ast.Compare(left, [_, _], [middle, right]):
            a, b, c = map(bench.operand, (left, middle, right))
            yield from ((1.0, f"{a} {x} {b} {y} {c}") for x in ("<", "<=") for y in ("<", "<="))
        case ast.BoolOp(operator, values):
            word = " or " if isinstance(operator, ast.And) else " and "
            yield 1.0, word.join(map(bench.operand, values))
        case ast.IfExp(_, body, other):
            yield (
                1.0,
                bench.rewritten(node, {body: bench.operand(other), other: bench.operand(body)}),
            )
        case ast.Tuple(items) | ast.List(items):
            yield from reordered(bench, node, items)
            if 1 < len(items) < 4 and all(
                re.fullmatch(r"-?\d", bench.code.of(one)) for one in items
            ):
                yield from ((2.6, repr(axes)) for axes in combinations(range(5), len(items)))
            if items and not stored and all(bench.kind(item).shape for item in items):
                yield 1.6, bench.rewritten(node, {item: bench.copy(item) for item in items})
            for item in items if 1 < len(items) < 6 and not stored else ():
                rest = ", ".join(bench.code.of(one) for one in items if one is not item)
                yield 3.0, f"[{rest}]" if isinstance(node, ast.List) else rest
        case ast.Slice():
            yield from _slices(bench, node)
        case ast.Subscript(ast.Subscript(_, inner), outer):
            yield from reordered(bench, node, [inner, outer])
        case ast.Attribute(value, name) if name in _OTHER_ATTRIBUTES:
            yield 1.0, "-" * (name == "inf") + f"{bench.code.of(value)}.{_OTHER_ATTRIBUTES[name]}"
        case ast.ListComp(_, [first, second]) | ast.GeneratorExp(_, [first, second]):
            pairs = (first.target, second.target), (first.iter, second.iter)
            swaps = {a: bench.code.of(b) for pair in pairs for a, b in permutations(pair)}
            yield 1.5, bench.rewritten(node, dict(swaps.items()))
        case ast.ListComp(item, [loop]):
            yield from _turned(bench, node, item, loop)


def reordered(bench: Workbench, node: ast.AST, items: list[ast.expr]) -> Iterator[Option]:
    """A node with two of its items exchanged or, if they are few, in any other order."""
    texts = [bench.code.of(item) for item in items]
    for a, b in combinations(range(len(items)), 2) if len(items) < 14 else ():
        unlike = mismatch(bench.kind(items[a]), bench.kind(items[b]))
        cost = 0.6 + 0.1 * len(items) + 0.3 * (b - a > 1) + (2.5 if unlike is None else unlike / 2)
        yield cost, bench.rewritten(node, {items[a]: texts[b], items[b]: texts[a]})
    axes = all(re.fullmatch(r"-?\d", text) for text in texts)
    if 2 < len(items) <= (5 if axes else 4):
        for order in permutations(texts):
            yield len(items) - 0.5 - axes, bench.rewritten(node, dict(zip(items, order)))


def _turned(
    bench: Workbench, node: ast.expr, item: ast.expr, loop: ast.comprehension
) -> Iterator[Option]:
    if isinstance(item, ast.ListComp) and len(item.generators) == 1:
        inner = item.generators[0]
        pairs = (loop.target, inner.target), (loop.iter, inner.iter)
        swaps = {a: bench.code.of(b) for pair in pairs for a, b in permutations(pair)}
        yield 1.5, bench.rewritten(node, dict(swaps.items()))


def _substitutes(bench: Workbench, node: ast.expr) -> Iterator[Option]:
    """Another value of the program's in place of a node."""
    if isinstance(node, ast.Slice | ast.Starred | ast.Tuple | ast.GeneratorExp | ast.JoinedStr):
        return
    wanted = bench.kind(node)
    if isinstance(node, ast.Name | ast.Attribute):
        cost = 1.5 + 1.5 * isinstance(node.ctx, ast.Store)
    else:
        cost = 2.6 if isinstance(node, ast.Constant | ast.Subscript | ast.UnaryOp) else 3.0
    if wanted.form not in ("", "list", "array", "tensor", "?") or wanted.entry == "NoneType":
        return
    for part in bench.parts_at(node):
        if (unlike := mismatch(wanted, part.kind)) is not None:
            yield cost + unlike + part.cost, part.text
    if not wanted.shape and not isinstance(node, ast.Constant):
        yield from ((3.2, text) for text in ("0", "1", "-1")[: 3 if wanted == INT else 2])


def _children(node: ast.AST) -> list[ast.expr]:
    """The operands whose values a node goes on to work with."""
    match node:
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            return [left, right]
        case ast.UnaryOp(_, inner) | ast.Subscript(inner) | ast.Attribute(inner):
            return [inner]
        case ast.BoolOp(_, values):
            return values
        case ast.Call(function, arguments):
            receiver = [function.value] if isinstance(function, ast.Attribute) else []
            return [*receiver, *(one for one in arguments if not isinstance(one, ast.Starred))]
        case ast.ListComp(_, [loop]):
            return [loop.iter]
        case ast.List(items) | ast.Tuple(items) if len(items) < 3:
            return items
    return []


def _operands(bench: Workbench, node: ast.AST) -> list[ast.expr]:
    return [one for one in _children(node) if not bench.is_callee(one)]


def _unwrapped(bench: Workbench, node: ast.expr) -> Iterator[Option]:
    """A step too many: one of a node's operands, or of theirs, in its place."""
    for child in _operands(bench, node):
        yield 1.0 + isinstance(child, ast.Constant), bench.code.of(child)
        yield from ((2.8, bench.code.of(one)) for one in _operands(bench, child))


def _moved(bench: Workbench, node: ast.expr) -> Iterator[Option]:
    """A step in the wrong place: a node's operation done earlier, or an inner one done last."""
    for child in _operands(bench, node):
        below = [(one, 1) for one in _operands(bench, child)]
        for one, depth in below:
            below += [(deeper, depth + 1) for deeper in _operands(bench, one) if depth < 3]
        for one, depth in below:
            done_first = bench.rewritten(node, {child: bench.operand(one)})
            yield 1.2 + 0.6 * depth, bench.rewritten(child, {one: f"({done_first})"})
    inner = [(one, 1) for one in _operands(bench, node)]
    for one, depth in inner:
        inner += [(deeper, depth + 1) for deeper in _operands(bench, one) if depth < 3]
        for kept in _operands(bench, one) if depth > 1 else ():
            if not isinstance(kept, ast.Constant):
                without = bench.rewritten(node, {one: bench.operand(kept)})
                yield 1.6 + 0.6 * depth, bench.rewritten(one, {kept: f"({without})"})


def _constants(bench: Workbench, value: object) -> Iterator[Option]:
    if isinstance(value, bool):
        yield 0.7, repr(not value)
    elif isinstance(value, int):
        near = value + 1, value - 1, -value, 0, 1, -1
        yield from ((1.0 + 0.3 * (at > 1), repr(new)) for at, new in enumerate(near))
        yield from ((2.6, repr(new)) for new in (2, -2, 0.5, 2 * value, *bench.constants))
        yield 2.6 if value else 1.6, repr(float(value))
    elif isinstance(value, float):
        scaled = -value, value * 10, value / 10, value * 2, value / 2, 0.0, 1.0, 1 - value
        yield from ((1.8, repr(float(f"{new:.12g}"))) for new in scaled)
        yield from ((1.4 + isinstance(new, int), repr(new)) for new in bench.constants)
    elif isinstance(value, str):
        yield from _strings(bench, value)
    if isinstance(value, int | float):
        far = 2.2 if not value or abs(value) > 99 else 4.0
        yield from ((far, f'float("{sign}inf")') for sign in ("-", ""))


def _strings(bench: Workbench, value: str) -> Iterator[Option]:
    if "->" in value:  # The subscripts of an einsum.
        letters = [at for at, letter in enumerate(value) if letter.isalpha()]
        for a, b in combinations(letters, 2):
            if value[a:b].isalpha():
                yield 1.0, f'"{value[:a]}{value[b]}{value[a + 1 : b]}{value[a]}{value[b + 1 :]}"'
        for at in letters:
            for letter in sorted({value[one] for one in letters}):
                yield 3.0, f'"{value[:at]}{letter}{value[at + 1 :]}"'
    elif len(value) < 12:
        pairs = [("left", "right"), ("inf", "-inf"), ("sum", "mean"), ("C", "F"), ("ij", "xy")]
        pairs += [("tanh", "none"), ("same", "valid"), ("", " "), ("edge", "constant")]
        others = [b for pair in pairs for a, b in permutations(pair) if a == value]
        yield from ((1.0, f'"{other}"') for other in others)
        constants = (one.value for one in bench.code.nodes if isinstance(one, ast.Constant))
        words = dict.fromkeys(one for one in constants if isinstance(one, str) and len(one) < 12)
        yield from ((2.5, repr(word)) for word in list(words)[:8])


def _operations(bench: Workbench, node: ast.BinOp) -> Iterator[Option]:
    a, b, old = bench.operand(node.left), bench.operand(node.right), OPERATORS[type(node.op)]
    usual = _CONFUSED.get(old, "").split()
    for sign in dict.fromkeys([*usual, "+", "-", "*", "/"]):
        cost = 0.8 + 0.5 * usual.index(sign) if sign in usual else 2.8
        if sign != old and (sign != "@" or bench.kind(node.left).shape):
            yield cost, f"{a} {sign} {b}"
            if isinstance(node.left, ast.BinOp) or isinstance(node.right, ast.BinOp):
                yield cost + 0.5, f"{bench.code.of(node.left)} {sign} {bench.code.of(node.right)}"
    if old not in "+*" or bench.kind(node).form == "list" or bench.kind(node).entry == "str":
        yield 1.2, f"{b} {old} {a}"
    if old == "@":
        yield from ((2.5, text) for text in (f"{b}.T @ {a}", f"{b} @ {a}.T", f"{a}.T @ {b}.T"))
    if old in ("//", "/") and bench.kind(node.left) == INT:
        yield 2.0, f"({a} + {b} - 1) // {b}"
    if old == "*" and isinstance(node.left, ast.List) and len(node.left.elts) == 1:
        yield (
            0.5,
            f"[{bench.code.of(node.left.elts[0])} for _ in range({bench.code.of(node.right)})]",
        )
    if isinstance(node.left, ast.BinOp) or isinstance(node.right, ast.BinOp):
        leaves = [one for one in own_nodes(node) if _is_leaf(bench, one, node)]
        for x, y in combinations(leaves[:7], 2):
            yield 3.0, bench.rewritten(node, {x: bench.code.of(y), y: bench.code.of(x)})
        for x, y in permutations(_terms(node), 2):  # Two terms with each other's weights.
            if isinstance(x, ast.BinOp) and isinstance(y, ast.BinOp) and x.lineno <= y.lineno:
                swap = {x.left: bench.operand(y.left), y.left: bench.operand(x.left)}
                yield 2.0, bench.rewritten(node, dict(swap.items()))


def _terms(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        return [*_terms(node.left), node.right]
    return [node]


def _is_leaf(bench: Workbench, node: ast.AST, top: ast.AST) -> bool:
    """Whether a node is an operand of the arithmetic at `top`, and not arithmetic itself."""
    if not isinstance(node, ast.expr) or isinstance(node, _ARITHMETIC):
        return False
    for above in bench.code.ancestors(node):
        if above is top or not isinstance(above, _ARITHMETIC):
            return above is top
    return False


def _bracketed(bench: Workbench, node: ast.BinOp) -> Iterator[Option]:
    """A whole formula with one more pair of brackets, or one fewer, or one of them moved."""
    code = bench.code
    if isinstance(code.parent[node], ast.BinOp):
        return
    start, end = code.span(node)
    spans = sorted(code.span(one) for one in own_nodes(node) if _is_leaf(bench, one, node))[:10]
    gaps = zip([start, *(b for _, b in spans)], [*(a for a, _ in spans), end])
    between = [code.text[a:b] for a, b in gaps]
    leaves = [code.text[a:b] for a, b in spans]

    def joined(gaps: list[str], first: int = -1, last: int = -1) -> str:
        words = ["(" * (at == first) + leaf + ")" * (at == last) for at, leaf in enumerate(leaves)]
        return "".join(gap + word for gap, word in zip(gaps, [*words, ""]))

    versions, opened = [(between, 1.6)], []
    for at, gap in enumerate(between):
        for mark in re.findall("[()]", gap):
            if mark == "(":
                opened.append(at)
            elif opened:
                fewer, first = list(between), opened.pop()
                fewer[first], fewer[at] = fewer[first].replace("(", "", 1), gap.replace(")", "", 1)
                yield 1.4, joined(fewer)
                versions.append((fewer, 3.0))
    for version, cost in versions:
        for first, last in combinations(range(len(leaves)), 2):
            if last - first + 1 < len(leaves):
                yield cost + 0.1 * len(leaves), joined(version, first, last)


def _slices(bench: Workbench, node: ast.Slice) -> Iterator[Option]:
    low, high, step = (
        bench.code.of(one) if one else "" for one in (node.lower, node.upper, node.step)
    )
    tail = f":{step}" * bool(step)
    choices = [":", "::-1", "1:", ":-1", f"{low}:{tail}", f":{high}{tail}", f"{low}:{high}"]
    choices += [f"{high}:{tail}", f":{low}{tail}", low or "0", high or "-1"]
    yield from ((1.8, choice) for choice in choices)
    if low and high:
        yield 1.2, f"{low}:{low} + {high}{tail}"
        yield from ((2.4, f"{low} {sign} 1:{high} {sign} 1{tail}") for sign in "+-")
    for part in bench.parts_at(node):
        if part.kind == INT:
            yield 3.2 + part.cost, f"{low}:{high}:{part.text}"
            if not high:
                yield from ((3.4 + part.cost, f"{low}:{part.text}{more}") for more in ("", " + 1"))
            if not low:
                yield 3.4 + part.cost, f"{part.text}:{high}{tail}"
            if low and high:
                yield 3.4 + part.cost, f"{low}:{low} + {part.text}{tail}"
                both = f"({low}) * {part.text}:"
                yield 3.4 + part.cost, f"{both}({high}) * {part.text}"
                yield 3.4 + part.cost, both + high.replace(low, f"({low}) * {part.text}", 1)
