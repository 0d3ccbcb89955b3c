"""The site as a Django application."""

from django.apps import AppConfig


class ServerConfig(AppConfig):
    name = "mljudge_tools.server"
    verbose_name = "Site"
