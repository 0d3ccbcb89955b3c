"""Other ways to make a call: a sibling of the function, or other arguments."""

import ast
from collections.abc import Iterator

from mljudge.diagnosis.locate.code import called
from mljudge.diagnosis.locate.edits.expressions import reordered
from mljudge.diagnosis.locate.edits.workbench import INT, Option, Workbench

# Functions that are mistaken for each other.
_SIBLINGS = """
    sum mean max min prod amax, max min argmax argmin, amax amin, maximum minimum, var std mean,
    exp log sqrt tanh abs square sign, sqrt rsqrt, log log2 log10 log1p, exp expm1, sin cos tan,
    tanh sigmoid relu gelu silu, softmax log_softmax sigmoid, floor ceil round trunc rint, erf tanh,
    int round float, zeros ones empty, zeros_like ones_like, triu tril, hstack vstack, any all,
    cat stack, stack concatenate, cumsum cumprod sum, append extend, sort argsort, float double,
    repeat tile repeat_interleave, fliplr flipud, add subtract, add_ sub_ mul_ div_, split chunk,
    clone detach, reshape transpose permute, view reshape, squeeze unsqueeze, pop popleft, len sum,
    clamp_min clamp_max, find rfind, bisect_left bisect_right, sorted reversed list set,
    dot outer multiply, add sub mul div
"""
_FAMILIES = [family.split() for family in _SIBLINGS.split(",")]
_REDUCTIONS = [
    "sum",
    "mean",
    "max",
    "min",
    "amax",
    "amin",
    "var",
    "std",
    "prod",
    "argmax",
    "argmin",
    "norm",
    "logsumexp",
    "any",
    "all",
]
_ALONG_AXIS = [
    "cumsum",
    "cumprod",
    "concatenate",
    "cat",
    "stack",
    "flip",
    "roll",
    "sort",
    "argsort",
    "repeat",
    "split",
    "chunk",
]
_ALONG_AXIS += ["softmax", "log_softmax", "repeat_interleave", "diff", "squeeze"]
_EXTRAS = {
    "var std": ["ddof=1", "unbiased=False"],
    "sorted sort": ["reverse=True", "descending=True", 'kind="stable"', "stable=True"],
    "argsort": ["descending=True", 'kind="stable"', "stable=True"],
    "enumerate triu tril": ["1", "-1"],
    "pop": ["0"],
    "pad": ['constant_values=float("-inf")', 'value=float("-inf")'],
    "rot90": ["-1", "axes=(1, 2)", "axes=(-2, -1)"],
    "array zeros full zeros_like full_like": ["dtype=float"],
    "tensor": ["dtype=torch.float64"],
    "searchsorted": ['side="right"', "right=True"],
    "topk": ["largest=False"],
    "cov": ["rowvar=False", "bias=True"],
}


def options(bench: Workbench, node: ast.Call) -> Iterator[Option]:
    """Each other way, with its cost."""
    code, name = bench.code, called(node)
    head, arguments = bench.operand(node.func), [*node.args, *node.keywords]
    texts = [code.of(one) for one in arguments]

    def call(texts: list[str]) -> str:
        return f"{head}({', '.join(texts)})"

    stem = code.of(node.func).removesuffix(name)
    for cost, other in _other_functions(bench, node):
        yield cost, bench.rewritten(node, {node.func: other if "." in other else stem + other})
    for other in _unary_functions(bench) if len(arguments) == 1 else ():
        yield 2.6, bench.rewritten(node, {node.func: other})
    yield from reordered(bench, node, node.args)
    if isinstance(node.func, ast.Attribute) and node.args and not bench.is_callee(node.func.value):
        first, receiver = node.args[0], node.func.value
        yield 2.4, bench.rewritten(node, {receiver: bench.operand(first), first: code.of(receiver)})
    for at in range(len(texts)):
        yield 1.4 + 1.4 * (at < len(node.args) - 1), call(texts[:at] + texts[at + 1 :])
    for starred in (one for one in node.args if isinstance(one, ast.Starred)):
        yield 2.0, call([code.of(starred.value)])
    for cost, extra in _more_arguments(bench, node):
        at = len(texts) if "=" in extra else len(node.args)
        yield cost, call([*texts[:at], extra, *texts[at:]])
    for keyword in (keyword for keyword in node.keywords if keyword.arg in ("min", "max")):
        other = "max" if keyword.arg == "min" else "min"
        yield 1.0, bench.rewritten(node, {keyword: f"{other}={code.of(keyword.value)}"})
    if name == "range" and len(texts) == 1:
        end = texts[0]
        yield from ((1.4, call(new)) for new in (["1", end], ["1", f"{end} + 1"]))
        for part in (part for part in bench.parts_at(node) if part.kind == INT):
            yield 3.4 + part.cost, call([part.text, end])
            yield 3.4 + part.cost, call(["0", end, part.text])
            yield 3.4 + part.cost, call([f"{part.text} + 1"])
    elif name == "range" and len(texts) > 1:
        yield 1.6, call([texts[0], f"{texts[0]} + {texts[1]}", *texts[2:]])
        for sign in "+-":
            yield 2.0, call([f"{texts[0]} {sign} 1", f"{texts[1]} {sign} 1", *texts[2:]])
    if name == "print" and len(node.args) == 1 and bench.kind(node.args[0]).shape:
        yield 1.0, call([f"*{bench.operand(node.args[0])}", *texts[1:]])
    if name in ("range", "enumerate", "zip"):
        yield 2.4, f"reversed(list({code.of(node)}))"


def _other_functions(bench: Workbench, node: ast.Call) -> Iterator[Option]:
    name = called(node)
    for family in (family for family in _FAMILIES if name in family):
        yield from ((0.8 + 0.15 * len(family), other) for other in family if other != name)
    if isinstance(node.func, ast.Attribute):
        method = bench.kind(node.func.value).form == "tensor"
        if method or name.endswith("_"):  # In place, or not.
            yield (
                1.2 if name.endswith("_") else 2.0,
                name[:-1] if name.endswith("_") else name + "_",
            )
    if own := bench.code.functions.get(name):
        for other, (function, *_) in bench.code.functions.items():
            if other != name and len(function.args.args) == len(own[0].args.args):
                yield 1.8, other
    elif isinstance(node.func, ast.Name | ast.Attribute):  # An object, or a misspelt name.
        callees = [one.func for one in bench.code.nodes if isinstance(one, ast.Call)]
        objects = [one for one in callees if bench.code.variable(one) in bench.code.writers]
        if bench.code.variable(node.func) in bench.code.writers:
            yield from ((1.8, bench.code.of(one)) for one in objects)


def _unary_functions(bench: Workbench) -> Iterator[str]:
    for name, (function, *_) in bench.code.functions.items():
        if [one.arg != "self" for one in function.args.args] == [True]:
            yield name
    module = next((bench.modules[m] for m in ("numpy", "torch", "math") if m in bench.modules), "")
    if module and "tanh" in bench.code.text:
        yield f"{module}.tanh"


def _more_arguments(bench: Workbench, node: ast.Call) -> Iterator[Option]:
    name, given = called(node), {keyword.arg for keyword in node.keywords}
    tensors = "torch" in bench.modules
    axis, keep = ("dim", "keepdim") if tensors else ("axis", "keepdims")
    if isinstance(node.func, ast.Attribute) and name in (*_REDUCTIONS, *_ALONG_AXIS):
        if name in _REDUCTIONS and keep not in given:
            yield 1.0, f"{keep}=True"
        for at in (0, 1, -1) if not given & {"axis", "dim"} else ():
            yield 1.6, f"{axis}={at}"
            if name in _REDUCTIONS and keep not in given:
                yield 2.0, f"{axis}={at}, {keep}=True"
    for names, extras in _EXTRAS.items():
        yield from ((1.4, extra) for extra in extras if name in names.split())
    own = bench.code.functions.get(name, [])
    for function in own:
        spare = function.args.args[len(function.args.args) - len(function.args.defaults) :]
        for parameter, default in zip(spare, function.args.defaults):
            if isinstance(value := getattr(default, "value", None), bool):
                yield 1.0, f"{parameter.arg}={not value}"
            else:
                parts = bench.parts_at(node)
                yield from ((3.0 + part.cost, f"{parameter.arg}={part.text}") for part in parts)
    for part in bench.parts_at(node):
        if name == "range" and len(node.args) == 2 and part.kind == INT:
            yield 2.4 + part.cost, part.text
        elif part.cost < 0 or (own and bench.study.trace.crash):
            yield 4.5 + part.cost, part.text
