"""The processes that judge."""

from django.db import models


class Worker(models.Model):
    """A worker's heartbeat, by the database's clock."""

    name = models.CharField(max_length=300, primary_key=True)
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
