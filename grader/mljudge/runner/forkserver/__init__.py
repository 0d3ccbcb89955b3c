"""The fork server: a separate, clean interpreter that starts each run as a confined child.

Its start-up is part of every `judge run`, so these modules import next to nothing: not `typing`,
`enum` or `re`, nor the rest of mljudge.
"""
