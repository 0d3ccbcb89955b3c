"""The site's copies of problems."""
