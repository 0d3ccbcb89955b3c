"""The line that turns single precision into double."""

import re

from mljudge.diagnosis.precision import SINGLE_ID
from mljudge.languages.python import Python
from mljudge.results import Report, Verdict
from mljudge.submissions.submission import Submission

_IN_PYTHON = {
    r"(?<![A-Za-z_])float32\b": "float64",
    r"\b(np|numpy)\.single\b": r"\1.double",
    r"\btorch\.float\b": "torch.float64",
    r"\.float\(\)": ".double()",
    r"\bFloatTensor\b": "DoubleTensor",
}
_ELSEWHERE = {r"\bfloat\b": "double", r"\bf32\b": "f64", r"\bFloat32Array\b": "Float64Array"}
_DEFAULT = "torch.set_default_dtype(torch.float64)"
_MAX_LINES = 3


def with_line(submission: Submission, report: Report) -> Report:
    """A report that blames single precision, with what to write instead."""
    code = submission.source.code.decode(errors="replace")
    is_python = isinstance(submission.source.language, Python)
    # PyTorch makes tensors of float32 unless it is told otherwise, as it is for a function.
    by_default = is_python and not submission.function and "set_default_" not in code
    by_default = by_default and bool(re.search(r"\b(import|from) torch\b", code))
    if report.diagnosis is None:
        if by_default and report.verdict == Verdict.WA and not re.search("float64|double", code):
            note = f"PyTorch computes in float32 unless you add, after the imports: {_DEFAULT}"
            return report._replace(observations=(*report.observations, note))
        return report
    if SINGLE_ID not in report.diagnosis.id.split("+"):
        return report
    changes = []
    for number, line in enumerate(code.split("\n"), 1):
        new = line = line.strip()
        for old, double in (_IN_PYTHON if is_python else _ELSEWHERE).items():
            new = re.sub(old, double, new)
        if new != line and not line.startswith(submission.source.language.comment):
            changes.append(f"On {submission.place(number)}, write:\n    {new[:200]}")
    advice = [f"Add this line after the imports:\n    {_DEFAULT}"] * by_default
    advice += changes[:_MAX_LINES] + ["Change the others likewise."] * (len(changes) > _MAX_LINES)
    message = "\n".join([report.diagnosis.message, *advice])
    return report._replace(diagnosis=report.diagnosis._replace(message=message))
