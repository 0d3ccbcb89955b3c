"""Count the corpus's faults that the tests reject, and its right programs that they accept.

    python benchmarks/corners.py [--faults FOLDER] [--seed S] [SLUG ...]

The faults come from one folder of corpus/, and without slugs all of its problems are run. With a
seed, the tests are drawn as a site draws its own. The exit status is 1 unless every right program
is accepted and every fault rejected. Whole programs run in the sandbox, and functions in this
process, so that PyTorch is imported once.
"""

import argparse
import sys
from collections import Counter
from typing import Any, cast

from corpus import FAULTS, Entry, right_programs, wrong_programs

from mljudge.judging.grading import Stop, grade
from mljudge.packages.catalog import bundled
from mljudge.packages.native.package import Package
from mljudge.packages.task import package_task
from mljudge.results import Test, Verdict
from mljudge.runner import Program
from mljudge.submissions.files import source_of
from mljudge.submissions.live import LiveFunction
from mljudge_tools.authoring.generation import planned_tests


def first_failure(package: Package, entry: Entry, tests: list[Test]) -> Test | None:
    task = package_task(package, tests)
    if entry.style.endswith("function"):
        names: dict[str, Any] = {"__name__": "submission"}
        exec(entry.code, names)
        function = names.get("solve") or names[entry.slug.replace("-", "_")]
        program = cast(Program, LiveFunction(function, package, lenient=True))
    else:
        program = Program(source_of("submission.py", entry.code.encode()), task.limits)
    with program:
        report = grade(task, program, Stop.AT_FAILURE)
    if report.verdict == Verdict.JE:
        raise SystemExit(f"{entry.slug}/{entry.name}: {report.message}")
    return report.first_failure.test if report.first_failure else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slugs", nargs="*")
    parser.add_argument("--faults", choices=FAULTS, default="corners")
    parser.add_argument("--seed")
    options = parser.parse_args()
    right, wrong = right_programs(), wrong_programs(options.faults)
    counts: Counter[str] = Counter()
    for slug in options.slugs or sorted({entry.slug for entry in wrong}):
        package = Package(bundled(slug))
        tests = list(planned_tests(package, options.seed)) if options.seed else package.tests()
        corners_last = sorted(tests, key=lambda test: test.name.endswith("-corners"))
        for entry in (entry for entry in right if entry.slug == slug):
            failure = first_failure(package, entry, tests)
            counts.update(right=1, accepted=not failure)
            if failure:
                print(f"right, but fails {failure.name}: {slug}/{entry.name}")
        for entry in (entry for entry in wrong if entry.slug == slug):
            failure = first_failure(package, entry, corners_last)
            counts.update(wrong=1, rejected=bool(failure))
            counts.update(corners=bool(failure and failure.name.endswith("-corners")))
            if not failure:
                print(f"wrong, but accepted: {slug}/{entry.name}")
    print(f"right programs accepted: {counts['accepted']} of {counts['right']}")
    print(f"faults rejected: {counts['rejected']} of {counts['wrong']}")
    print(f"rejected only by a Corners test: {counts['corners']}")
    return int(counts["accepted"] < counts["right"] or counts["rejected"] < counts["wrong"])


if __name__ == "__main__":
    sys.exit(main())
