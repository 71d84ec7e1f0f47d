import shutil
from functools import partial

import pytest
from jinja2 import FileSystemBytecodeCache

from dashboard.app import create_app
from dashboard.site import Site
from runtime.rehearsing import rehearse
from tests.dashboard.live import TOKEN, Live, sign_in
from tests.standins.wechat import WeChatServer

CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
"""The shell renders the same pages in little more than half the time."""


@pytest.fixture
def app(bot, tmp_path_factory):
    inner = bot.conversation.bot
    app = create_app(
        Site(
            bot.services,
            inner.router.registry,
            list(inner.accounts),
            inner.capabilities,
            partial(rehearse, inner),
        ),
        TOKEN,
    )
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(
        tmp_path_factory.getbasetemp()
    )  # Shared by all tests.
    return app


@pytest.fixture
def client(app):
    """With the token on every request."""
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {TOKEN}"
    return client


@pytest.fixture(scope="package")
def chromium():
    """One for this folder. Playwright holds the thread's event loop, so it must not outlive these tests."""
    if not CHROMIUM:
        pytest.skip("there is no chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )
        yield browser
        browser.close()


@pytest.fixture
def live(chromium, tmp_path, no_internet):
    with WeChatServer() as server:
        live = Live(tmp_path, server, **no_internet)
        with live.daemon:
            live.wait_until_up()
            yield live


@pytest.fixture
def address(live):
    return live.address


@pytest.fixture
def page(chromium, address):
    """Signed in. At the end, nothing may have been fetched from elsewhere, refused by the CSP, or have thrown."""
    with chromium.new_context(base_url=address, locale="zh-CN") as context:
        context.set_default_timeout(15_000)
        page, fetched, logged, thrown = context.new_page(), [], [], []
        page.on("request", lambda request: fetched.append(request.url))
        page.on("console", lambda message: logged.append(message.text))
        page.on("pageerror", lambda error: thrown.append(error))
        sign_in(page)
        yield page
    assert [url for url in fetched if not url.startswith((f"{address}/", "data:"))] == []
    assert [line for line in logged if "Content Security Policy" in line] + thrown == []
