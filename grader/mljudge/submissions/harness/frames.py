"""Leave in a traceback only the frames that the learner wrote."""

from __future__ import annotations

import os
import sys

_HIDDEN_FROM_TRACEBACKS = True
_LIBRARY = (os.path.dirname(os.__file__) + os.sep, "<frozen ")


def trimmed(error: BaseException) -> BaseException:
    """The same error, without the frames of the judge and of libraries."""
    link: BaseException | None = error
    seen = set()
    while link is not None and id(link) not in seen:
        seen.add(id(link))
        own, entry = [], link.__traceback__
        while entry:
            name = entry.tb_frame.f_code.co_filename
            foreign = name.startswith(_LIBRARY) or name.endswith(".pyx") or "-packages" in name
            if not foreign and "_HIDDEN_FROM_TRACEBACKS" not in entry.tb_frame.f_globals:
                own.append(entry)
            entry = entry.tb_next
        for entry, following in zip(own, [*own[1:], None]):
            entry.tb_next = following
        link.__traceback__ = own[0] if own else None
        link = link.__cause__ or link.__context__
    return error


def print_own_frames(kind: type[BaseException], error: BaseException, _: object) -> None:
    """Serves as `sys.excepthook`."""
    sys.__excepthook__(kind, trimmed(error), error.__traceback__)
