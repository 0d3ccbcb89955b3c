"""What edits are made of: the program's own variables, expressions and constants."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mljudge.diagnosis.locate.code import COMPREHENSIONS, FUNCTIONS, LOOPS, Edit, own_nodes
from mljudge.diagnosis.locate.lab import Kind
from mljudge.diagnosis.locate.study import Study

Option = tuple[float, str]  # A cost, and the new text of a node.
UNKNOWN = Kind("?", "?", ())
INT = Kind("", "int", ())
OPERATORS = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.MatMult: "@", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"},
    **{ast.LShift: "<<", ast.RShift: ">>"},
}
_LOOSE = ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Lambda, ast.NamedExpr
_ATOM = re.compile(r"[\w.]+(\[[^][]*\])*")
UNUSED, GLOBAL, COMPOUND, DERIVED = -1.8, 0.4, 0.9, 1.8


class Part(NamedTuple):
    """An expression that could stand in the statement in hand."""

    text: str
    kind: Kind
    cost: float
    within: ast.AST | None = None  # The comprehension that it needs to be in.


class Workbench:
    """`enter` a statement first. `parts` are then those that are in reach there."""

    def __init__(self, study: Study) -> None:
        self.study, self.code = study, study.code
        code = self.code
        self._loads = Counter(
            code.variable(node)
            for node in code.nodes
            if isinstance(getattr(node, "ctx", None), ast.Load)
        )
        self._stock: dict[tuple[ast.AST, str], tuple[ast.AST, Kind]] = {}
        for node, kind in sorted(study.kinds.items(), key=lambda item: code.span(item[0])):
            if kind.entry != "other" or kind.form == "list":
                self._keep(node, kind)
        self.modules = {
            alias.name: alias.asname or alias.name
            for node in code.statements
            if isinstance(node, ast.Import)
            for alias in node.names
        }
        self.constants = _constants(study)
        self._blamed = {study.node(at) for at in study.losses[:200]} | set(study.crashed_at[:1])
        self.parts: list[Part] = []

    def _keep(self, node: ast.AST, kind: Kind) -> None:
        variable = self.code.variable(node)
        if isinstance(node, ast.Name | ast.arg) and variable:
            self._stock.setdefault(variable, (node, kind))
        elif isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
            text = self.code.of(node)
            if _ATOM.fullmatch(text) or re.fullmatch(r"len\([\w.]+(\[0\])?\)", text):
                scope = self.code.scope(node)
                owner = self.code.parent.get(scope) if text.startswith("self.") else None
                self._stock.setdefault((owner or scope, text), (node, kind))

    def enter(self, statement: ast.stmt) -> None:
        """Gather the parts for a statement."""
        code = self.code
        around = [*code.ancestors(statement), *own_nodes(statement)]
        scope, loops = code.scope(statement), [one for one in around if isinstance(one, LOOPS)]
        horizon = max([statement.lineno - 1, *(loop.end_lineno or 0 for loop in loops)])
        found: dict[str, Part] = {}
        for (owner, text), (node, kind) in self._stock.items():
            simple, line = isinstance(node, ast.Name | ast.arg), vars(node)["lineno"]
            if owner not in around or (simple and owner is scope and line > horizon):
                continue
            variable = code.variable(node)
            cost = UNUSED if variable and not self._loads[variable] else 0.0
            cost += GLOBAL * (owner is not scope) + COMPOUND * (variable is None)
            cost += 0.5 * (owner is scope and line > statement.lineno)
            cost += 0.3 * (abs(line - statement.lineno) > 6 and not isinstance(node, ast.arg))
            within = owner if isinstance(owner, COMPREHENSIONS) else None
            if text not in found or not isinstance(owner, (*FUNCTIONS, ast.Module)):
                found[text] = Part(text, kind, cost, within)
        for part in [part for part in found.values() if part.text.isidentifier()]:
            found = {one.text: one for one in _derived(part)} | found
        names = {*found, "self", "len", "shape"}
        self.parts = [p for p in found.values() if p.cost < 0 or _uses_only(p.text, names)]
        self._focus = self._blamed.intersection(own_nodes(statement))

    def parts_at(self, node: ast.AST) -> list[Part]:
        """The parts that could stand where a node does."""
        around = {None, *self.code.ancestors(node)}
        return [part for part in self.parts if part.within in around]

    def lead(self, node: ast.AST) -> float:
        """What it costs that a node is neither around nor inside the first wrong expression."""
        around = {node, *self.code.ancestors(node)}
        if not self._focus or not self._focus.isdisjoint(around):
            return 0.0
        return 0.3 if any(node in self.code.ancestors(one) for one in self._focus) else 0.7

    def kind(self, node: ast.AST) -> Kind:
        """The kind of a node's last value, as far as it is known."""
        if isinstance(node, ast.Constant):
            return Kind("", type(node.value).__name__, ())
        if node in self.study.kinds:
            return self.study.kinds[node]
        if isinstance(node, ast.List | ast.Tuple):
            return Kind("list", "other", (len(node.elts),))
        owner, name = self.code.variable(node) or (self.code.scope(node), "")
        if isinstance(node, ast.Attribute):
            return next((p.kind for p in self.parts if p.text == self.code.of(node)), UNKNOWN)
        return self._stock.get((owner, name), (node, UNKNOWN))[1]

    def is_callee(self, node: ast.AST) -> bool:
        """Whether a node only names a function or a module."""
        above = self.code.parent[node]
        if isinstance(above, ast.Call) and above.func is node:
            return True
        return isinstance(node, ast.Name) and node.id in self.modules.values()

    def operand(self, node: ast.AST) -> str:
        """A node's text, in brackets unless it binds as tightly as a name."""
        text = self.code.of(node)
        loose = isinstance(node, _LOOSE) or (isinstance(node, ast.Tuple) and text[0] != "(")
        return f"({text})" if loose else text

    def replacing(self, node: ast.AST, text: str) -> Edit:
        """The edit that puts new text in a node's place, in brackets where they may be needed."""
        above = self.code.parent[node]
        tight = isinstance(above, (*_LOOSE, ast.Attribute, ast.Starred, ast.comprehension))
        tight |= isinstance(above, ast.Subscript) and above.value is node
        if (
            tight
            and not _ATOM.fullmatch(text)
            and not isinstance(getattr(node, "ctx", 0), ast.Store)
        ):
            text = f"({text})"
        return Edit(*self.code.span(node), text)

    def rewritten(self, node: ast.AST, changes: dict[ast.AST, str]) -> str:
        """A node's text with new text for some nodes inside it, of which none holds another."""
        (start, end), text = self.code.span(node), ""
        for part in sorted(changes, key=self.code.span):
            first, last = self.code.span(part)
            text, start = text + self.code.text[start:first] + changes[part], last
        return text + self.code.text[start:end]

    def copy(self, node: ast.AST) -> str:
        """The text of a copy of a node's value."""
        form, _, shape = self.kind(node)
        if form == "list":
            text = self.code.of(node)
            return f"[list(row) for row in {text}]" if shape[1:] else f"list({text})"
        return self.operand(node) + (".clone()" if form == "tensor" else ".copy()")

    def function(self, name: str, kind: Kind, argument: str) -> str:
        """A call of a mathematical function, from the library that suits a kind of value."""
        if kind.form == "tensor":
            return f"({argument}).{name}()"
        order = ["math", "numpy"] if not kind.form else ["numpy"]
        module = next((self.modules[one] for one in order if one in self.modules), None)
        return f"{module}.{name}({argument})" if module else f"{name}({argument})"


def _derived(part: Part) -> Iterator[Part]:
    """An array's lengths and its ends."""
    form, entry, shape = part.kind
    texts = [(f"len({part.text})", INT)] if shape else []
    if shape[1:]:
        texts.append((f"len({part.text}[0])" if form == "list" else f"{part.text}.shape[-1]", INT))
    if shape:
        row = Kind(form * bool(shape[1:]), entry, shape[1:])
        texts += [(f"{part.text}[{index}]", row) for index in (0, -1)]
    return (Part(text, kind, DERIVED, part.within) for text, kind in texts)


def _uses_only(text: str, names: set[str]) -> bool:
    return names.issuperset(re.findall(r"(?<![\w.])[A-Za-z_]\w*", text))


def _constants(study: Study) -> list[float]:
    """The numbers in the reference, which the statement gives too, and in the program."""
    texts = [*study.probe.package.solution().listing.texts.values(), study.code.text]
    nodes = (node for text in texts for node in ast.walk(ast.parse(text)))
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    numbers = [value for value in values if isinstance(value, int | float) and value not in (0, 1)]
    return list(dict.fromkeys(numbers))[:16]


def mismatch(wanted: Kind, other: Kind) -> float | None:
    """What it costs to put a value of one kind where another stood, or None if it cannot serve."""
    if wanted == UNKNOWN:
        return 1.0
    if bool(wanted.shape) != bool(other.shape):
        return 2.5 if "list" not in (wanted.form, other.form) else None
    if (wanted.entry == "str") != (other.entry == "str") and not wanted.shape:
        return None
    cost = 0.0 if wanted.entry == other.entry else 1.5
    if not wanted.shape and wanted.entry == "int" and other.entry == "float":
        return 3.0
    return (
        cost + 1.0 * (wanted.shape != other.shape) + 1.0 * (len(wanted.shape) != len(other.shape))
    )
