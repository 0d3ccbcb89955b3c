"""Configuring, starting and serving a site."""
