"""Renderings of reports and statements: terminal, JSON and HTML."""
