import pytest

from tests.standins.model import ModelServer


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def models(server):
    return [{"base_url": server.base_url, "model": "m"}]


@pytest.fixture
def bot(make_bot, models):
    return make_bot(models=models)
