import pytest

from tests.postgresql.server import new_database


@pytest.fixture
def url():
    """Of a new database without tables."""
    with new_database() as url:
        yield url
