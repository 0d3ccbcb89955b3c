"""The path through the bundled problems."""

from mljudge.packages.native.package import Package


def by_topic(packages: list[Package]) -> list[Package]:
    """Problems that are in course order, with each topic's kept together."""
    topics = list(dict.fromkeys(package.problem.topic for package in packages))
    return sorted(packages, key=lambda package: topics.index(package.problem.topic))


def suggestions(packages: list[Package], solved: list[str], among: list[Package]) -> list[Package]:
    """What to solve next of `among`: problems whose prerequisites are solved, or else those.

    `solved` is in the order of solving. The course goes on from the latest, then fills its gaps.
    """
    by_slug = {package.slug: package for package in packages}
    latest = next((by_slug[slug] for slug in reversed(solved) if slug in by_slug), None)
    here = latest.problem.order if latest else 0
    wanted = [package for package in among if package.slug not in solved]
    wanted.sort(key=lambda package: package.problem.order < here)

    def missing(package: Package) -> list[Package]:
        return [by_slug[s] for s in package.problem.builds_on if s in by_slug and s not in solved]

    while wanted and all(map(missing, wanted)):
        wanted = list(dict.fromkeys(before for package in wanted for before in missing(package)))
    return [package for package in wanted if not missing(package)]
