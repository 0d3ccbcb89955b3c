"""A step that was left out: a term, a factor, a function, a copy, a transpose or an index."""

import ast
from collections.abc import Iterator

from mljudge.diagnosis.locate.edits.workbench import INT, UNKNOWN, Option, Part, Workbench
from mljudge.diagnosis.locate.lab import Kind

LEAST_COST = 1.0
_NUMBERS = "int", "float", "bool", "?"


def options(bench: Workbench, node: ast.expr) -> Iterator[Option]:
    """Each step that could be done to a node's value, with its cost."""
    kind, text, above = bench.kind(node), bench.operand(node), bench.code.parent[node]
    if isinstance(node, ast.Slice | ast.Starred | ast.Tuple | ast.GeneratorExp | ast.JoinedStr):
        return
    parts = bench.parts_at(node)
    if isinstance(getattr(node, "ctx", None), ast.Store):
        if not isinstance(above, ast.Tuple):
            yield from _indexed(bench, node, parts)
        return
    if getattr(above, "test", None) is node or kind.entry == "bool":
        yield 1.5, f"~{text}" if kind.form else f"not {text}"
    if isinstance(above, ast.Expr):
        return
    if isinstance(node, ast.Subscript):
        yield from _reduced(bench, node)
    if kind.shape or kind == UNKNOWN:
        fetched = isinstance(above, ast.Subscript) and above.value is node
        yield from _indexed(bench, node, parts)
        yield from ((cost + 2 * fetched, new) for cost, new in _rearranged(bench, node, kind))
    # An operand's own operator offers much the same edits as the operand would.
    extra = 0.6 * isinstance(above, ast.BinOp | ast.Attribute) + 1.5 * (kind == UNKNOWN)
    extra += 1.0 * isinstance(node, ast.Constant)
    if kind.entry in _NUMBERS and kind.form != "list":
        whole = kind.entry == "int"
        steps = _counted(bench, text, parts) if whole else _computed(bench, text, kind, parts)
        yield from ((cost + extra, new) for cost, new in steps)
    for name, (function, *_) in bench.code.functions.items():
        needed = len(function.args.args) - len(function.args.defaults)
        if needed == 1 and kind != INT and function.args.args[0].arg != "self":
            unused = not any(getattr(one, "id", "") == name for one in bench.code.nodes)
            yield 3.0 - 2 * unused + extra, f"{name}({bench.code.of(node)})"


def _indexed(bench: Workbench, node: ast.expr, parts: list[Part]) -> Iterator[Option]:
    text = bench.operand(node)
    yield from ((3.6, f"{text}[{index}]") for index in (0, -1))
    for part in (part for part in parts if part.kind.entry == "int" and part.text.isidentifier()):
        yield 4.0 + part.cost, f"{text}[{part.text}]"
        if isinstance(node, ast.Subscript) and not part.kind.shape:
            index = bench.code.of(node.slice)
            yield 4.0 + part.cost, bench.rewritten(node, {node.slice: f"{index}, {part.text}"})


def _reduced(bench: Workbench, node: ast.Subscript) -> Iterator[Option]:
    """All the entries taken together, where only one was fetched."""
    whole, form = bench.operand(node.value), bench.kind(node.value).form
    if form == "list":
        yield from ((3.2, f"{name}({whole})") for name in ("max", "sum"))
    elif form in ("array", "tensor"):
        rows = [f"{whole}[{bench.code.of(one)}]" for one in getattr(node.slice, "elts", [])[:1]]
        for name in "mean", "sum", "max":
            yield from ((3.2, f"{text}.{name}()") for text in (whole, *rows))
            yield 3.2, f"{whole}.{name}(0)"


def _rearranged(bench: Workbench, node: ast.expr, kind: Kind) -> Iterator[Option]:
    text, rank = bench.operand(node), len(kind.shape)
    kept = not isinstance(bench.code.parent[node], ast.BinOp | ast.Attribute | ast.Compare)
    shared = isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call) and kept
    copying = 1.2 + isinstance(node, ast.Call) if shared else 4.5
    yield 2.6, f"{text}.flip(0)" if kind.form == "tensor" else f"{text}[::-1]"
    yield from ((3.2, f"{text}[{part}]") for part in ("1:", ":-1"))
    yield copying, bench.copy(node)
    if kind.form == "list":
        yield from ((3.4, f"{name}({bench.code.of(node)})") for name in ("sorted", "sum", "len"))
        if rank > 1:
            yield 3.0, f"[list(column) for column in zip(*{text})]"
        return
    tensor = kind.form == "tensor"
    axis, keep = ("dim", "keepdim") if tensor else ("axis", "keepdims")
    steps = [(3.4, ".sum()"), (3.6, ".mean()"), (3.2, ".flatten()"), (3.2, ".squeeze()")]
    steps += [(2.8, "[:, None]"), (3.4, "[:, None, None]"), (3.6, "[..., None]"), (3.8, "[None]")]
    if tensor:
        steps += [(3.0, ".detach()"), (4.0, ".double()"), (4.0, ".contiguous()")]
    elif kind.entry != "float":
        steps += [(2.5, ".astype(float)")]
    if rank > 1:
        pairs = [(a, b) for b in range(min(rank, 4)) for a in range(b)]
        swap = "transpose" if tensor else "swapaxes"
        steps += [(2.4, f".{swap}({a}, {b})") for a, b in pairs] if rank > 2 else [(1.6, ".T")]
        for at in 0, -1:
            steps += [(4.0, f".{name}({axis}={at})") for name in ("sum", "mean")]
        steps += [(4.0, ".flip(-1)" if tensor else "[..., ::-1]")]
    if rank == 3:
        order = "permute" if tensor else "transpose"
        steps += [(3.0, f".{order}(1, 2, 0)"), (3.0, f".{order}(2, 0, 1)")]
    yield from ((cost, text + step) for cost, step in steps)
    if kind.entry == "float":
        greatest = "amax" if tensor else "max"
        yield 4.0, f"{text} - {text}.{greatest}({axis}=-1, {keep}=True)"
        yield 4.2, f"{text} / {text}.sum({axis}=-1, {keep}=True)"


def _counted(bench: Workbench, text: str, parts: list[Part]) -> Iterator[Option]:
    yield from ((1.8, f"{text} {sign} 1") for sign in "+-")
    yield from ((3.2, new) for new in (f"2 * {text}", f"{text} // 2", f"-{text}", f"1 - {text}"))
    yield from ((3.8, new) for new in (f"{text} ** 2", f"{text} ** 0.5", f"max({text}, 0)"))
    yield from ((4.2, new) for new in (f"max({text}, 1)", f"abs({text})"))
    for part in parts:
        if part.kind.entry == "int" and part.kind.form != "list":
            cost, other = 3.8 + part.cost, part.text
            yield from ((cost, f"{text} {sign} {other}") for sign in "*+-")
            yield from ((cost + 1, f"{text} {sign} {other}") for sign in ("//", "%"))
            yield cost + 1, f"min({text}, {other})"
            yield cost + 1.2, f"{other} - 1 - {text}"


def _computed(bench: Workbench, text: str, kind: Kind, parts: list[Part]) -> Iterator[Option]:
    yield from ((2.6, new) for new in (f"-{text}", f"1 - {text}", f"{text} ** 2", f"2 * {text}"))
    yield from ((3.0, new) for new in (f"{text} / 2", f"abs({text})", f"1 / {text}"))
    yield from ((3.6, new) for new in (f"{text} + 1", f"{text} - 1", f"2 * {text} - 1"))
    yield 2.6, f"{text} ** 0.5"
    for cost, name in (3.2, "tanh"), (3.4, "exp"), (3.4, "log"):
        yield cost, bench.function(name, kind, text)
    rectified = {"": f"max({text}, 0.0)", "tensor": f"{text}.clamp(min=0)"}
    yield 3.2, rectified.get(kind.form, f"{text}.clip(0, None)")
    if not kind.form:
        yield 4.0, f"int({text})"
    for constant in (one for one in bench.constants if isinstance(one, float)):
        yield 3.4, f"{text} {'+' if constant < 1e-3 else '*'} {constant!r}"
    counts = [part for part in parts if part.kind == INT and part.cost < 0.9][:6]
    for part in parts:
        other, cost = part.text, 3.8 + part.cost
        if part.kind.form == "list" or part.kind.entry not in _NUMBERS:
            continue
        if part.kind == INT:
            yield from ((cost + 0.8 * (s == "*"), f"{text} {s} {other}") for s in ("/", "*"))
            yield cost + 0.8, f"{text} / {other} ** 0.5"
            yield cost + 1.4, f"{text} ** {other}"
            yield cost + 1.6, f"{text} * {other} / ({other} - 1)"
            yield cost + 2.0, f"{text} * ({other} - 1) / {other}"
            for one in counts:
                yield cost + 2.4 + one.cost, f"{text} * {other} / {one.text}"
            continue
        if _broadcasts(kind, part.kind):
            cost += 0.8 * (len(part.kind.shape) > len(kind.shape))
            yield from ((cost + 0.5 * (s in "-/"), f"{text} {s} {other}") for s in "+*-/")
            yield cost + 1.0, f"{text} * (1 - {other})"
            if not part.kind.shape:
                yield cost + 1.6, f"{text} / (1 - {other})"
                for one in counts:
                    yield cost + 2.4 + one.cost, f"{text} / (1 - {other} ** {one.text})"
        if len(part.kind.shape) > 1 and kind.shape[-1:] == part.kind.shape[-2:-1]:
            yield cost + 0.5, f"{text} @ {other}"
    for part in (part for part in parts if part.kind.form == "list" and part.cost < 0):
        indices = (one.text for one in parts if one.kind == INT and one.text.isidentifier())
        for index in indices if not kind.shape else ():
            yield from ((3.8, f"{text} {sign} {part.text}[{index}]") for sign in "+*")


def _broadcasts(a: Kind, b: Kind) -> bool:
    return all(x == y or 1 in (x, y) for x, y in zip(a.shape[::-1], b.shape[::-1]))
