"""Make a mistake's edits in a solution's text, and combine the edits of several."""

import re
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(r"(?P<ignored>#.*|,(?=\s*\n\s*[])}]))|\w+(?:\.\d\w*)?|\S")


class Piece(NamedTuple):
    """A stretch of a module. Only those that the solution needs may be edited."""

    path: str
    text: str
    needed: bool


class Misfit(ValueError):
    """An edit has no one place, or two edits want the same."""


def edited(pieces: list[Piece], edits: dict[str, str], only: str = "") -> list[Piece]:
    """The pieces after each edit in turn. With `only`, just the module at that path is searched."""
    pieces = list(pieces)
    for old, new in edits.items():
        open_ = [at for at, piece in enumerate(pieces) if piece.needed and only in ("", piece.path)]
        # As it is spelled comes first, since that can tell two places apart.
        for find in _spelled, _by_tokens:
            if places := [(at, span) for at in open_ for span in find(pieces[at].text, old)]:
                break
        if len(places) != 1:
            raise Misfit(f"edits {old!r}, which must occur once but occurs {len(places)} times")
        at, (start, end) = places[0]
        text = pieces[at].text
        if find is _by_tokens:
            new = _without_margins(old, new)
        pieces[at] = pieces[at]._replace(text=text[:start] + new + text[end:])
    return pieces


def _spelled(text: str, old: str) -> list[tuple[int, int]]:
    return [match.span() for match in re.finditer(re.escape(old), text)] if old in text else []


@lru_cache(maxsize=256)
def _tokens(text: str) -> tuple[list[str], list[tuple[int, int]]]:
    """The tokens and their spans, without what a formatter may change: comments, the kind of
    quotes, a number's spelling and a comma before a closing bracket."""
    kept = [match for match in _TOKEN.finditer(text) if not match["ignored"]]
    words = [m[0].lower() if m[0][0].isdigit() else m[0].replace("'", '"') for m in kept]
    return words, [match.span() for match in kept]


def _by_tokens(text: str, old: str) -> list[tuple[int, int]]:
    (words, spans), wanted = _tokens(text), _tokens(old)[0]
    return [
        (spans[at][0], spans[at + len(wanted) - 1][1])
        for at, word in enumerate(words)
        if wanted and word == wanted[0] and words[at : at + len(wanted)] == wanted
    ]


def _without_margins(old: str, new: str) -> str:
    """The new text without the old one's outer whitespace, which stays in place."""
    start = len(old) - len(old.lstrip())
    return new.removeprefix(old[:start]).removesuffix(old[len(old.rstrip()) :])


def merged(original: list[Piece], versions: list[list[Piece]]) -> list[Piece]:
    """The pieces with the changes of every version. Raises Misfit if two change the same words."""
    pieces = []
    for piece, *others in zip(original, *versions):
        texts = [other.text for other in others if other.text != piece.text]
        if len(texts) > 1:
            changes = sorted({change for text in texts for change in _changes(piece.text, text)})
            texts = [_applied(piece.text, changes)]
        pieces.append(piece._replace(text=texts[0]) if texts else piece)
    return pieces


@lru_cache(maxsize=1024)
def _changes(old: str, new: str) -> list[tuple[int, int, str]]:
    """The least spans of `old` to replace, with their new texts."""
    from difflib import SequenceMatcher

    before, after = (re.findall(r"[\w.]*\d[\w.]*(?:e-\d+)?|\w+|\s+|\S", t) for t in (old, new))
    same = next((at for at, (a, b) in enumerate(zip(before, after)) if a != b), 0)
    opcodes = SequenceMatcher(None, before[same:], after[same:], autojunk=False).get_opcodes()

    def offset(count: int) -> int:
        return len("".join(before[: same + count]))

    return [
        (offset(start), offset(end), "".join(after[same + first : same + last]))
        for kind, start, end, first, last in opcodes
        if kind != "equal"
    ]


def _applied(text: str, changes: list[tuple[int, int, str]]) -> str:
    parts, done = [], 0
    for start, end, new in changes:
        if start < done:
            raise Misfit("two mistakes change the same words")
        parts += [text[done:start], new]
        done = end
    return "".join(parts) + text[done:]
