"""The hosted judge: a Django site, and workers that take their jobs from a DBOS queue."""
