"""The Python code that reads a problem's input and prints its output, around a `solve`."""

from mljudge.problem import Problem
from mljudge.values.fields import Field, lines
from mljudge.values.rules import Rounded

_READ = '''\
def read(stream, kind, *shape):
    """The next number, or nested lists of numbers in the given shape."""
    if not shape:
        return kind(next(stream))
    if len(shape) == 1:
        return [kind(next(stream)) for _ in range(shape[0])]
    return [read(stream, kind, *shape[1:]) for _ in range(shape[0])]


'''

_SHOW = '''\
def show(value, spec):
    """Print a number, a list or an array, one row on each line."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if not isinstance(value, (list, tuple)):
        value = [value]
    if value and getattr(value[0], "ndim", isinstance(value[0], (list, tuple))):
        for row in value:
            show(row, spec)
    else:
        print(*[format(entry, spec) for entry in value])


'''


def real_format(problem: Problem) -> str:
    """A printf-style precision, such as ".4f", that is fine enough for the problem's rule."""
    rule = problem.rule
    if isinstance(rule, Rounded):
        return f".{rule.decimals}f"
    return ".10g" if rule.relative >= 1e-8 else ".17g"


def printed(problem: Problem, numbers: list[float]) -> bytes:
    """Output numbers as a program prints them, on one line."""
    spec = real_format(problem)
    return " ".join([format(number, spec) for number in numbers]).encode()


def main_code(problem: Problem, parameters: list[str], arrays: bool = False) -> str:
    """Code that calls `solve` with the named inputs, as NumPy arrays if `arrays` is set."""
    inputs = problem.inputs
    body = []
    if inputs[0].written:
        body.append("stream = iter(open(0).read().split())")
    for field in inputs:
        kind = "int" if field.integer else "float"
        if not field.written:
            continue
        if field is inputs[-1] and len(inputs) > 1 and not inputs[-2].written:
            stream = "stream" if inputs[0].written else "open(0).read().split()"
            body.append(f"{field.name} = [{kind}(word) for word in {stream}]")
            if inputs[-2].name in parameters:
                body.append(f"{inputs[-2].name} = len({field.name})")
        else:
            body.append(f"{field.name} = read({', '.join(['stream', kind, *field.axes])})")

    as_array = {field.name for field in inputs if arrays and field.axes}
    arguments = [f"np.array({name})" if name in as_array else name for name in parameters]
    results = ", ".join(field.name for field in problem.outputs)
    body.append(f"{results} = solve({', '.join(arguments)})")
    for block in lines(problem.outputs):
        if block[0].axes:
            body.append(f'show({block[0].name}, "{_spec(problem, block[0])}")')
        else:
            parts = " ".join(f"{{{field.name}:{_spec(problem, field)}}}" for field in block)
            body.append(f'print(f"{parts}")')

    main = "def main():\n" + "".join(f"    {line}\n" for line in body)
    helpers = _READ * inputs[0].written + _SHOW * any(field.axes for field in problem.outputs)
    return helpers + main + '\n\nif __name__ == "__main__":\n    main()\n'


def _spec(problem: Problem, field: Field) -> str:
    return ".0f" if field.integer else real_format(problem)
