"""How far each statement is from a trace's evidence: the nearer, the likelier it is at fault."""

import ast
import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

from mljudge.diagnosis.locate.code import FUNCTIONS, called, own_nodes
from mljudge.diagnosis.locate.study import Study

# At 0 a statement makes the first wrong value from right ones. These are added for each remove.
LATER_LOSS, DOWNSTREAM, RIGHT_ELSEWHERE, STOPS_SHORT = 0.6, 0.8, 1.2, 1.0
FEEDS, PASSES_ON, MAKES_RIGHT = 0.7, 0.2, 1.5
PLAIN, READS = 0.9, 2.5
ORDINARY, NOT_REACHED = 4.0, 6.5
_PRINTS = "print", "write", "writelines", "savetxt"
_READS = re.compile(r"\b(input\(|stdin\b|next\(|open\(0)")
_WORK = ast.BinOp, ast.UnaryOp, ast.Compare, ast.Subscript, ast.Tuple, ast.AugAssign, ast.keyword
_PLAIN_CALLS = "range len append extend list zeros zeros_like array main enumerate zip"


class Seed(NamedTuple):
    """A place where the trouble shows, and the lines whose calls led there."""

    distance: float
    node: ast.AST
    callers: list[int]


class Suspicion:
    """`near` has the statements that the evidence leads to, and `distances` has them all."""

    def __init__(self, study: Study, helped: int | None = None) -> None:
        self.study, self._code = study, study.code
        self._statement = cache(lambda site: self._code.statement(self._code.nodes[site]))
        self._made, self._sound = self._fates(), self._sound_callers()
        self._firsts = self._first_losses()
        seeds = list(self._seeds())
        if helped:
            seeds.append(Seed(PASSES_ON, self._code.statement_at(helped), []))
        self.near: dict[ast.stmt, float] = {}
        shown = [(self._code.statement(seed.node), seed.distance) for seed in seeds]
        later = sorted(set(self._downstream()), key=lambda pair: (pair[1], pair[0].lineno))
        seeds += (Seed(distance + FEEDS, statement, []) for statement, distance in later)
        for statement, distance in [*shown, *later, *self._feeding(seeds)]:
            self.near[statement] = min(self.near.get(statement, distance), distance)
        reached = {self._code.statement(node) for node in study.kinds}
        self.distances: dict[ast.stmt, float] = {}
        for one in self._code.statements:
            silent = isinstance(one, ast.Break | ast.Continue | ast.Pass | ast.Assign)
            ran = one in reached or (silent and self._code.parent[one] in reached)
            usual = ORDINARY + self._innocence(one) / 2 if ran else NOT_REACHED
            self.distances[one] = min(usual, self.near.get(one, usual) + READS * (not ran))

    def _fates(self) -> dict[ast.stmt, Counter[str]]:
        """How many of each statement's steps are inputs, right, detours and lost."""
        found: dict[ast.stmt, Counter[str]] = defaultdict(Counter)
        inputs, comparison = set(self.study.truth.inputs), self.study.comparison
        for step, right, detour in zip(self.study.steps, comparison.right, comparison.detour):
            read = inputs.issuperset(step.numbers)
            fate = "input" if read else "right" if right else "detour" if detour else "lost"
            if read and isinstance(self._code.nodes[step.site], ast.arg):
                continue
            found[self._statement(step.site)][fate] += 1
            for line in step.callers if read else ():
                found[self._code.statement_at(line)][fate] += 1
        return found

    def _innocence(self, statement: ast.stmt) -> float:
        """What is added for a statement that only reads, makes right values, or is too plain."""
        made = self._made[statement]
        if made["lost"]:
            return 0.0
        if made["input"] or _READS.search(self._code.lines[statement.lineno - 1]):
            return READS
        return MAKES_RIGHT if made["right"] else PLAIN * _is_plain(statement)

    def _sound_callers(self) -> dict[int, list[tuple[int, ...]]]:
        """For each site, the chains of callers under which it never makes a lost value."""
        chains: dict[int, dict[tuple[int, ...], bool]] = defaultdict(dict)
        for step, lost in zip(self.study.steps, self.study.comparison.lost):
            chain = tuple(step.callers)
            chains[step.site][chain] = chains[step.site].get(chain, True) and not lost
        return {site: [c for c, sound in one.items() if sound] for site, one in chains.items()}

    def _trusted(self, at: int) -> int:
        """How many calls up the blame goes, because the helpers below are right for others."""
        step = self.study.steps[at]
        depths = [
            next((n for n, (a, b) in enumerate(zip(chain, step.callers), 1) if a != b), 0)
            for chain in self._sound[step.site]
        ]
        return max(depths, default=0)

    def _first_losses(self) -> dict[int, float]:
        """The first loss of each site and chain of callers, with its distance."""
        steps, found = self.study.steps, {}
        seen: set[tuple[int, ...]] = set()
        places: dict[tuple[object, ...], int] = {}
        for at in self.study.losses:
            site, _, _, callers = steps[at]
            if (site, *callers) not in seen and len(seen) < 12:
                seen.add((site, *callers))
                order = places.setdefault((self._statement(site), *callers), len(places))
                found[at] = FEEDS * self.study.has_answer + LATER_LOSS * min(order, 3)
        return found

    def _seeds(self) -> Iterator[Seed]:
        study = self.study
        lines = [vars(node)["lineno"] for node in study.crashed_at]
        for depth, node in enumerate(study.crashed_at):
            yield Seed(FEEDS * depth, node, lines[depth + 1 :])
        if study.trace.crash:
            return
        for at, distance in self._firsts.items():
            callers, trusted = study.steps[at].callers, self._trusted(at)
            yield Seed(distance + RIGHT_ELSEWHERE * trusted, study.node(at), callers)
            for depth, line in enumerate(callers[:trusted], 1):
                far = distance + RIGHT_ELSEWHERE * (depth < trusted)
                yield Seed(far, self._code.statement_at(line), callers[depth:])
        if study.last_right is not None:  # The next step may have been left out here.
            callers = study.steps[study.last_right].callers
            yield Seed(STOPS_SHORT, study.node(study.last_right), callers)
        if study.has_answer or not study.losses:
            for one in self._giving_out():
                yield Seed(0.0 if study.has_answer else PLAIN, one, [])

    def _giving_out(self) -> Iterator[ast.stmt]:
        """The statements that print, and the returns of functions that only the judge calls."""
        code = self._code
        for node in self.study.kinds:
            if isinstance(node, ast.Call) and called(node) in _PRINTS:
                yield code.statement(node)
        names = {getattr(node, "id", None) or getattr(node, "attr", "") for node in code.nodes}
        for node in code.statements:
            name = getattr(code.scope(node), "name", "__")
            if isinstance(node, ast.Return) and name not in names and not name.startswith("__"):
                yield node

    def _downstream(self) -> Iterator[tuple[ast.stmt, float]]:
        """A first loss may be a harmless detour, whose way back a later statement spoils."""
        steps, distances = self.study.steps, dict[int, float]()
        for at in [] if self.study.trace.crash else self.study.lost:
            own = self._statement(steps[at].site)
            choices = [
                distances[one] + DOWNSTREAM * (self._statement(steps[one].site) is not own)
                for one in steps[at].operands
                if one in distances
            ]
            if (distance := min([*choices, self._firsts.get(at, ORDINARY)])) < ORDINARY:
                distances[at] = distance
                yield own, distance + RIGHT_ELSEWHERE * bool(self._trusted(at))
                for depth, line in enumerate(steps[at].callers[:2], 1):
                    yield self._code.statement_at(line), distance + RIGHT_ELSEWHERE * depth

    def _feeding(self, seeds: list[Seed]) -> Iterator[tuple[ast.stmt, float]]:
        """Statements that choose, move and count make no reals, and show only in later steps."""
        order, done = count(), set()
        queue = sorted((seed.distance, next(order), seed) for seed in seeds)
        while queue:
            distance, node, callers = heapq.heappop(queue)[2]
            if node in done or distance >= ORDINARY:
                continue
            done.add(node)
            for statement, extra in self._sources(node, callers):
                innocence = self._innocence(statement)
                far = distance + extra + FEEDS + innocence
                yield statement, far
                if innocence == PLAIN:
                    far = distance + extra + PASSES_ON
                outer = self._code.scope(statement) is not self._code.scope(node)
                heapq.heappush(queue, (far, next(order), Seed(far, statement, callers[outer:])))

    def _sources(self, node: ast.AST, callers: list[int]) -> Iterator[tuple[ast.stmt, float]]:
        """The statements that a node's value or its running depends on, some less directly."""
        code = self._code
        statement, inside = code.statement(node), {node, *own_nodes(node)}
        if isinstance(outer := code.parent[statement], ast.For | ast.While | ast.If):
            yield outer, FEEDS * isinstance(outer, ast.For)
        for part in own_nodes(statement):
            extra = FEEDS * (part not in inside)
            stored = isinstance(getattr(part, "ctx", None), ast.Store)
            if stored and not isinstance(statement, ast.AugAssign):
                continue
            for writer in code.writers.get(code.variable(part), ()):
                if not isinstance(writer, FUNCTIONS):
                    yield writer, extra
                elif callers and code.scope(node) is writer:
                    yield code.statement_at(callers[0]), extra
                else:
                    yield from ((call, extra) for call in self._calls_of(writer))
            if isinstance(part, ast.Call):
                body = (one for f in code.functions.get(called(part), ()) for one in ast.walk(f))
                yield from ((one, extra) for one in body if isinstance(one, ast.Return))

    def _calls_of(self, function: ast.AST) -> Iterator[ast.stmt]:
        for node in self.study.kinds:
            if isinstance(node, ast.Call) and function in self._code.functions.get(
                called(node), ()
            ):
                yield self._code.statement(node)


def _is_plain(statement: ast.stmt) -> bool:
    """Whether a statement leaves little room for a mistake, as `rows = []` and `return y` do."""
    for node in statement, *own_nodes(statement):
        match node:
            case ast.Assign([ast.Name()], ast.Name() | ast.Attribute()):
                return False  # An alias, or all that is left of a step.
            case ast.BinOp(ast.List(), ast.Mult(), ast.Name()):
                continue
            case ast.Tuple(items) if isinstance(node.ctx, ast.Load) and len(items) < 5:
                continue
            case ast.Call() if called(node) not in _PLAIN_CALLS.split() or node.args[1:]:
                return False
            case _ if isinstance(node, _WORK):
                return False
    return True
