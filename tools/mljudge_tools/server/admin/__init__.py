"""The organisers' lists and forms, which Django's admin serves."""

from mljudge_tools.server.admin import people, problems, settings, submissions
from mljudge_tools.server.admin.site import organiser_site

__all__ = ["organiser_site", "people", "problems", "settings", "submissions"]
