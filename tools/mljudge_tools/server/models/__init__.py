"""What a site stores."""

from mljudge_tools.server.models.accounts import Attempt, User
from mljudge_tools.server.models.problems import Bundle, Problem, Tombstone
from mljudge_tools.server.models.rounds import (
    Extension,
    Feedback,
    Message,
    Override,
    Round,
    RoundProblem,
)
from mljudge_tools.server.models.site import Site, new_join_code, new_seed, validate_time_zone
from mljudge_tools.server.models.submissions import Draft, Submission
from mljudge_tools.server.models.workers import Worker

__all__ = [
    "Attempt",
    "Bundle",
    "Draft",
    "Extension",
    "Feedback",
    "Message",
    "Override",
    "Problem",
    "Round",
    "RoundProblem",
    "Site",
    "Submission",
    "Tombstone",
    "User",
    "Worker",
    "new_join_code",
    "new_seed",
    "validate_time_zone",
]
