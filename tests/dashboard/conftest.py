import pytest

from dashboard.app import create_app
from dashboard.site import Site

TOKEN = "a-long-enough-token"


@pytest.fixture
def app(bot):
    return create_app(
        Site(bot.services, bot.conversation.bot.router.registry, [bot.conversation.account]), TOKEN
    )


@pytest.fixture
def client(app):
    """With the token on every request."""
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {TOKEN}"
    return client
