import pytest

from tests.mcp.servers import HttpStock, Stock
from tests.standins.model import ModelServer


@pytest.fixture(scope="session")
def http_stock(tmp_path_factory):
    stock = HttpStock(tmp_path_factory.mktemp("stock"))
    stock.start()
    yield stock
    stock.kill()


@pytest.fixture
def stock(http_stock):
    """The SDK's server, over HTTP."""
    (http_stock.folder / "calls.txt").unlink(missing_ok=True)
    return http_stock


@pytest.fixture
def plain(tmp_path):
    """The server without the SDK, over stdio."""
    return Stock(tmp_path, "mcp_plain.py")


@pytest.fixture
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture
def models(model):
    return [{"base_url": model.base_url, "model": "m"}]


@pytest.fixture
def bot(make_bot, stock, models):
    return make_bot(mcp=[stock.settings], models=models)


@pytest.fixture
def admin_of(make_bot):
    """Takes a server and changes to its settings, and gives the admin of a new bot."""

    def make(server, models=(), **changes):
        return make_bot(mcp=[server.settings | changes], models=models).member("boss", "王总", group="team")

    return make
