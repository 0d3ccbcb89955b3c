"""Put problems into the database, from where every worker can get them, and take them out."""

import uuid
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet

from mljudge.packages import catalog
from mljudge_tools.server.models import Problem, Site, Submission, Tombstone, User
from mljudge_tools.server.problems.copying import FUNCTION_STARTERS, Copy, copy_of

# What can be typed on the site, and then outlasts a new copy of the package.
TEXTS = ("title", "topic", "statement", "editorial")
_AIDS = ("difficulty", "builds_on", "hints", "starters")


def add_bundled(in_practice: bool) -> None:
    """Add the bundled problems whose names the site has never used."""
    known = {*Problem.objects.values_list("slug"), *Tombstone.objects.values_list("slug")}
    for slug in catalog.slugs():
        if (slug,) not in known:
            copy = copy_of(catalog.bundled(slug), prove=False)
            copy.problem.in_practice, copy.problem.origin = in_practice, slug
            save(copy)


def add_aids() -> None:
    """Give older copies of bundled problems their hints and starters. Judging stays as it was."""
    older = Problem.objects.filter(origin__in=catalog.slugs())
    for number, origin in older.exclude(starters__has_keys=list(FUNCTION_STARTERS)).values_list(
        "pk", "origin"
    ):
        new = copy_of(catalog.bundled(origin), prove=False).problem
        Problem.objects.filter(pk=number).update(**{name: getattr(new, name) for name in _AIDS})


def save(copy: Copy, keep_edits: bool = True) -> None:
    """Store a problem. One of the same slug is replaced, but keeps its place and submissions."""
    problem, bundle = copy
    with transaction.atomic():
        Site.objects.select_for_update().get()
        if old := Problem.objects.filter(slug=problem.slug).first():
            problem.edited = old.edited if keep_edits else []
            for name in "pk", "order", "in_practice", *problem.edited:
                setattr(problem, name, getattr(old, name))
        problem.save()
        bundle.problem, bundle.revision = problem, uuid.uuid4()
        bundle.save()


def attempts_on(problems: Iterable[Problem]) -> QuerySet[Submission]:
    """The submissions that keep problems from being deleted: all but trial runs and staff's own."""
    graded = Submission.objects.filter(problem__in=problems, kind=Submission.Kind.GRADED)
    return graded.filter(Q(counts=True) | Q(user__role=User.Role.STUDENT))


def delete(problems: QuerySet[Problem]) -> None:
    """Delete problems for good. Raises ProtectedError if marks or rounds depend on them."""
    with transaction.atomic():
        names = [Tombstone(slug) for slug in problems.values_list("slug", flat=True)]
        Tombstone.objects.bulk_create(names, ignore_conflicts=True)
        Submission.objects.filter(problem__in=problems).exclude(
            pk__in=attempts_on(problems)
        ).delete()
        problems.delete()
