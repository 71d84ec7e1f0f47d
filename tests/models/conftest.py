import pytest

from services.models import ModelClient, ModelSettings
from tests.standins.model import ModelServer


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def backup():
    with ModelServer() as server:
        yield server


@pytest.fixture
def notices():
    return []


@pytest.fixture
def connect(notices):
    """Makes a client whose providers are named a and b."""
    clients = []

    def connect(*servers, monotonic=lambda: 0, on_trouble=lambda *notice: notices.append(notice), **settings):
        providers = [
            ModelSettings(**{"base_url": server.base_url, "model": "m", "name": name, **settings})
            for name, server in zip("ab", servers, strict=False)
        ]
        clients.append(ModelClient(providers, on_trouble, monotonic))
        return clients[-1]

    yield connect
    for client in clients:
        client.close()
