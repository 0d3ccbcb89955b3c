import pytest


@pytest.fixture(scope="module", autouse=True)
def _warm(warm_interpreters):
    """These tests judge many programs that import NumPy."""
