"""Decide which lines to give, and how surely."""

import ast
import difflib
import re
from typing import NamedTuple

from mljudge.diagnosis.locate.code import Code, Edit
from mljudge.diagnosis.locate.study import Study
from mljudge.diagnosis.locate.suspicion import Suspicion

MOST_LINES = 3
NEAR = 2.5  # A statement further from the evidence than this is not worth a learner's time.


class Finding(NamedTuple):
    """Lines of a program, how they were found, and the new text of the one line if it is known."""

    lines: tuple[int, ...]
    method: str
    study: Study
    fix: str | None = None


def changed_lines(code: Code, edit: Edit) -> list[int]:
    """The lines that an edit changes or moves, and then the line that a moved one is put beside."""
    new = code.edited(edit).split("\n")
    stripped = [[line.strip() for line in lines] for lines in (code.lines, new)]
    same_order = stripped[0] == stripped[1] or sorted(stripped[0]) != sorted(stripped[1])
    before, after = (code.lines, new) if same_order else stripped
    matcher = difflib.SequenceMatcher(None, before, after, autojunk=False)
    changes = [op for op in matcher.get_opcodes() if op[0] != "equal"]
    lines = [line for _, first, last, _, _ in changes for line in range(first + 1, last + 1)]
    beside = [n for tag, at, *_ in changes if tag == "insert" for n in (at, at + 1)]
    found = dict.fromkeys([*lines[:2], *beside, *lines])
    return [line for line in found if line and code.lines[line - 1].strip()][:MOST_LINES]


def line_before(old: Code, new: Code, line: int) -> int:
    """The number that a line had before an edit, which may have moved it."""
    text = new.lines[line - 1].strip()
    same = [at for at, one in enumerate(old.lines, 1) if one.strip() == text]
    return min(same, key=lambda at: abs(at - line), default=min(line, len(old.lines)))


def one_line_fix(code: Code, text: str) -> str | None:
    """The new text of the only line that differs, without brackets that it does not need."""
    new = text.split("\n")
    differing = [at for at, pair in enumerate(zip(code.lines, new)) if len(set(pair)) > 1]
    if len(new) != len(code.lines) or len(differing) != 1:
        return None
    at, meaning = differing[0], ast.dump(ast.parse(text))

    def means_the_same(line: str) -> bool:
        try:
            return ast.dump(ast.parse("\n".join([*new[:at], line, *new[at + 1 :]]))) == meaning
        except SyntaxError:
            return False

    line = new[at]
    while line.count("(") > code.lines[at].count("("):
        opened, shorter = [], []
        for mark in re.finditer("[()]", line):
            if mark[0] == "(":
                opened.append(mark.start())
            elif opened:
                start, end = opened.pop(), mark.end()
                if line[start:end] not in code.lines[at]:
                    shorter.append(line[:start] + line[start + 1 : end - 1] + line[end:])
        if not (better := next(filter(means_the_same, shorter), None)):
            break
        line = better
    return line


def suspects(study: Study, helped: int | None = None) -> list[int]:
    """The lines nearest to the evidence, the likeliest first. An edit has `helped` on some line."""
    if not (helped or study.is_telling):
        return []
    exact = {study.code.statement(node): node for node in study.crashed_at}
    exact |= {study.code.statement(study.node(at)): study.node(at) for at in study.losses[::-1]}
    distances = Suspicion(study, helped).distances
    near = sorted((one for one in distances if distances[one] <= NEAR), key=distances.__getitem__)
    lines = [helped, *(vars(exact.get(one, one))["lineno"] for one in near)]
    return list(dict.fromkeys(filter(None, lines)))[:MOST_LINES]
