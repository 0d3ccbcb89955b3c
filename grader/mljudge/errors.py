"""Failures that are never a verdict on the submission."""


class UserError(Exception):
    """The call or one of its files is wrong. The message names the file and the cause."""


class PackageError(UserError):
    """A problem package is broken."""


class JudgeError(Exception):
    """The judge itself failed."""
