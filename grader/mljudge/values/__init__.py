"""Named, shaped values, and how they are read, written and compared.

Exports ship this code, so it needs only the standard library and runs on Python 3.8 and PyPy.
"""
