"""Finding the names that Java ties a program to."""

import re

_NOT_CODE = (
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])*\'?'
)
_TYPES = ("class", "interface", "enum", "record")


def names(code: bytes) -> tuple[str, str]:
    """Return the name that the file must have, and the class whose `main` starts the program."""
    text = re.sub(_NOT_CODE, " ", code.decode(errors="replace"), flags=re.DOTALL)
    words = re.findall(r"[\w$.]+|[{};(]", text)
    package, public, declared, is_public = "", "", "", False
    nesting: list[str] = []  # The type that each open brace belongs to, or "".
    mains: list[str] = []
    for word, following, third in zip(words, words[1:], [*words[2:], ""]):
        if word == "{":
            nesting.append(declared)
            declared, is_public = "", False
        elif word == "}":
            del nesting[-1:]
        elif word in _TYPES and following.replace("$", "_").isidentifier():
            declared = following
            if is_public and not nesting:
                public = public or declared
        elif word == "package" and not nesting:
            package = following + "."
        elif word == "public":
            is_public = not nesting
        elif (word, following, third) == ("void", "main", "(") and len(nesting) < 10:
            mains.append("$".join(nesting))
    main = public if public in mains or not mains else mains[0]
    return f"{(public or 'Main')[:200]}.java", package + (main or "Main")
