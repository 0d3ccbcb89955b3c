"""How any room says no."""


class Refusal(Exception):
    """A request that cannot be met, with a sentence for the user and an HTTP status."""

    def __init__(self, message: str, status: int = 400, retry_seconds: int | None = None) -> None:
        super().__init__(message)
        self.status, self.retry_seconds = status, retry_seconds
