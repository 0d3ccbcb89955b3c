"""Prove an ICPC package sound."""

import os
from collections.abc import Callable, Iterator

from mljudge.errors import JudgeError, PackageError
from mljudge.packages.icpc.cases import EVERY_VALIDATOR, Case, read_data
from mljudge.packages.icpc.jury import ending
from mljudge.packages.icpc.loader import OpenIcpc
from mljudge.packages.icpc.output_validator import ACCEPTED
from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.icpc.programs import Unusable, programs_in, read_program
from mljudge.packages.icpc.statement import statement
from mljudge.packages.icpc.time_limit import TRIAL_SECONDS
from mljudge.packages.loading import OpenPackage
from mljudge.results import MIB, Execution, Report
from mljudge.runner import CompileError, Source
from mljudge.views.text import counted, excerpt
from mljudge_tools.authoring.findings import Check, Validation
from mljudge_tools.authoring.icpc_submissions import Bench, check_submissions

MAX_OUTPUT_BYTES = 256 * MIB
MAX_LISTED = 10
JUNK = b"\x01\xff not an answer -1e999 ((\n"


def validate_icpc(opened: OpenPackage, jobs: int | None) -> Validation:
    """Run every check on a package."""
    assert isinstance(opened, OpenIcpc)
    package, validator = opened.package, opened.validator
    valid, invalid, bad_inputs = (
        list(read_data(package.tree, package.config, group).cases())
        for group in ("valid_output", "invalid_output", "invalid_input")
    )
    validator.add(valid + invalid)
    bench = Bench(opened, opened.task(cpu_seconds=TRIAL_SECONDS), jobs)
    catches: dict[str, Report] = {}
    steps: dict[str, Callable[[], list[Check]]] = {
        "statement": lambda: [_check_statement(package)],
        "inputs": lambda: _check_inputs(bench, package.cases + valid + invalid, bad_inputs),
        "checker": lambda: [_check_validator(bench, valid, invalid)],
        "submissions": lambda: check_submissions(bench, catches),
    }
    checks = [Check("package", _summary(package), [])]
    for step, run in steps.items():
        try:
            checks += run()
        except (PackageError, JudgeError) as error:
            if isinstance(error, JudgeError) and not validator.jury.has_failed:
                raise
            checks.append(Check(step, "", [excerpt(str(error), width=300)]))
    return Validation(package.name, checks, catches)


def _summary(package: IcpcPackage) -> str:
    samples = sum(case.test.group == "sample" for case in package.cases)
    secret = counted(len(package.cases) - samples, "secret test")
    config = package.config
    kinds = {
        "scoring": config.scoring,
        "interactive": config.interactive,
        "multi-pass": config.passes > 1,
    }
    facts = [
        f"format {config.version}",
        *filter(kinds.get, kinds),
        counted(samples, "sample"),
        secret,
    ]
    ignored = [
        f"\n{path} is ignored: the format allows no such name" for path in package.tree.misnamed
    ]
    return ", ".join(facts) + "".join(ignored[:MAX_LISTED])


def _check_statement(package: IcpcPackage) -> Check:
    if found := statement(package):
        return Check("statement", f"{found.path} is there", [])
    folder = "problem_statement" if package.config.legacy else "statement"
    return Check("statement", "", [f"{folder}: there is no problem.en.tex, .md or .pdf in it"])


def _check_inputs(bench: Bench, valid: list[Case], invalid: list[Case]) -> list[Check]:
    """Every input validator accepts each valid input, and some validator rejects each other."""
    package = bench.package
    folders = ("input_validators", "input_format_validators")
    paths = [path for folder in folders for path in programs_in(package, folder)]
    if not paths:
        return [Check("inputs", "", ["input_validators: there is no validator in it"])]
    faults, used, skipped = [], [], []
    unrejected = {case.test.name for case in invalid}
    for path in paths:
        source = read_program(package, path)
        if isinstance(source, Unusable):
            skipped.append(f"{path}: {source.reason}")
            continue
        used.append(os.path.basename(path))
        try:
            for (test, *_), run in _validate_inputs(bench, used[-1], source, valid + invalid):
                if run.exit_status == ACCEPTED and not run.exceeded:
                    continue
                unrejected.discard(test.name)
                if test.group != "invalid_input":
                    how = ending(run, run.stderr or run.stdout)
                    faults.append(f"{path} rejects data/{test.name}.in: {how}")
        except CompileError as error:
            faults.append(f"{path} does not compile:\n{excerpt(str(error), lines=4)}")
    accepted = [f"data/{name}.in: no validator that ran rejects it" for name in sorted(unrejected)]
    (skipped if skipped else faults).extend(accepted)
    note = f"{len(valid)} accepted by {', '.join(used)}"
    if invalid:
        note += f"; {len(invalid) - len(unrejected)} invalid rejected"
    checks = [Check("inputs", note, faults)] if used else []
    return checks + ([Check("inputs", "\n".join(skipped), [], skipped=True)] if skipped else [])


def _validate_inputs(
    bench: Bench, name: str, source: Source, cases: list[Case]
) -> Iterator[tuple[Case, Execution]]:
    keys = (name, os.path.splitext(name)[0], EVERY_VALIDATOR)
    calls = [
        next((case.arguments.input[key] for key in keys if key in case.arguments.input), ())
        + case.arguments.submission
        for case in cases
    ]
    files = {name: data for name, data in source.extra if "/" not in name}
    with bench.program(source, bench.package.config.validator_limits) as program:
        # Without a folder of its own, a run is in the program's, among its files.
        if any(calls) or any(case.files for case in cases):
            for case, words in zip(cases, calls):
                run, _ = program.run_with_files(
                    case.test.input_data, words, {**files, **dict(case.files)}
                )
                yield case, run
        else:
            yield from zip(cases, program.run_all(case.test.input_data for case in cases))


def _check_validator(bench: Bench, valid: list[Case], invalid: list[Case]) -> Check:
    """The output validator accepts the samples' answers and can reject something."""
    tree, validator = bench.package.tree, bench.opened.validator
    if bench.package.config.talks_back:
        return Check("checker", f"{validator.paths[0]} is tried by the submissions", [])
    samples = [case for case in bench.package.cases if case.test.group == "sample"]
    faults = []
    for test, *_ in samples + valid + invalid:
        path = f"data/{test.name}.out"
        if test.group == "sample" and not tree.has(path):
            if tree.has(f"data/{test.name}.ans.statement"):
                continue
            path = f"data/{test.name}.ans"
        judgement = validator.check(test, tree.read(path, MAX_OUTPUT_BYTES))
        if test.group == "invalid_output" and judgement.accepted:
            faults.append(f"{path} is accepted")
        elif test.group != "invalid_output" and not judgement.accepted:
            faults.append(f"{path} is rejected: {excerpt(judgement.message)}")
    if all(validator.check(test, JUNK).accepted for test in bench.task.tests):
        faults.append("junk is accepted as the output of every test")
    note = f"{', '.join(validator.paths) or 'the default validator'} accepts the samples"
    note += " and rejects junk"
    if valid or invalid:
        note += f"; right on {counted(len(valid + invalid), 'listed output')}"
    if not validator.paths and tree.entries("output_validators"):
        note += "\noutput_validators is not used: problem.yaml says 'validation: default'"
    return Check("checker", f"{note}\n{bench.opened.missing_comparer()}".strip(), faults)
