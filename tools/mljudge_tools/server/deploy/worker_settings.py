"""Django's settings for a worker, which need not load what serves pages."""

from mljudge_tools.server.deploy.settings import *  # noqa: F403

INSTALLED_APPS = ["mljudge_tools.server"]
