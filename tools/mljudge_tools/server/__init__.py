"""The hosted judge: a Django site, and workers that take its jobs from a DBOS queue."""
