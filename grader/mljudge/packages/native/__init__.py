"""Packages of our own format: a declaration, a statement, solutions and mistakes."""
