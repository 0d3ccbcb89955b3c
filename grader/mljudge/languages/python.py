"""Python, run by the judge's own interpreter with its packages."""

from mljudge.languages.language import Language


class Python(Language):
    name = editor_mode = "python"
    title = "Python"
    extensions = (".py", ".py3")
    run = "python {file}"
    doubler = "print(2 * int(input()))"
    comment = "#"
    missing_library = rb"ModuleNotFoundError: No module named '(\w+)'(?:\. .*)?\s*$"
    libraries = "the standard library and NumPy"
    print_lines = ('print(f"{NAME:SPEC}")', 'print(*(f"{v:SPEC}" for v in NAME))')


LANGUAGE = Python()
