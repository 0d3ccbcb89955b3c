"""The Python code that reads a problem's input and prints its output, around a `solve`."""

from itertools import pairwise

from mljudge.problem import Problem
from mljudge.values.fields import Field
from mljudge.values.structured import SPACE_MARK
from mljudge.values.text import lines

_READ = '''\
def read(stream, kind, *shape):
    """The next number, or nested lists of numbers in the given shape."""
    if not shape:
        return kind(next(stream))
    if len(shape) == 1:
        return [kind(next(stream)) for _ in range(shape[0])]
    return [read(stream, kind, *shape[1:]) for _ in range(shape[0])]


'''

_TEXT = f'''\
def as_text(word):
    """In the input and output, {SPACE_MARK} stands for a space."""
    return word.replace("{SPACE_MARK}", " ")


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


def main_code(problem: Problem, parameters: list[str], arrays: bool = False) -> str:
    """Code that calls `solve` with the named inputs, as NumPy arrays if `arrays` is set."""
    inputs, outputs = problem.inputs, problem.outputs
    body = []
    if inputs[0].written:
        body.append("stream = iter(open(0).read().split())")
    for field in inputs:
        kind = "as_text" if field.text else field.kind.__name__
        if not field.written:
            continue
        if field is inputs[-1] and len(inputs) > 1 and not inputs[-2].written:
            stream = "stream" if inputs[0].written else "open(0).read().split()"
            body.append(f"{field.name} = [{kind}(word) for word in {stream}]")
            if inputs[-2].name in parameters:
                body.append(f"{inputs[-2].name} = len({field.name})")
        else:
            body.append(f"{field.name} = read({', '.join(['stream', kind, *field.axes])})")

    as_array = {field.name for field in inputs if arrays and field.axes and not field.text}
    arguments = [f"np.array({name})" if name in as_array else name for name in parameters]
    results = ", ".join(field.name for field in outputs if not field.implied)
    body.append(f"{results} = solve({', '.join(arguments)})")
    body += [f"{f.name} = len({g.name})" for f, g in pairwise(outputs) if f.implied]
    shown = False
    for block in lines(outputs):
        if block[0].axes or any(field.text for field in block):
            body += [f'show({field.name}, "{spec_of(problem, field)}")' for field in block]
            shown = True
        else:
            parts = " ".join(f"{{{field.name}:{spec_of(problem, field)}}}" for field in block)
            body.append(f'print(f"{parts}")')

    helpers = _READ * inputs[0].written + _TEXT * any(f.text for f in inputs) + _SHOW * shown
    if any(field.text for field in outputs):
        helpers = helpers.replace("(entry, spec)", f'(entry, spec).replace(" ", "{SPACE_MARK}")')
    main = "def main():\n" + "".join(f"    {line}\n" for line in body)
    return helpers + main + '\n\nif __name__ == "__main__":\n    main()\n'


def spec_of(problem: Problem, field: Field) -> str:
    """The format that prints a field's entries properly."""
    return problem.rule.spec if field.real else ".0f" * field.integer
