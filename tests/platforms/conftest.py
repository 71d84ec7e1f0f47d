from pathlib import Path

import pytest
from loguru import logger

from platforms.wechat.settings import WeChatSettings
from tests.platforms.wechat_bot import MEMBERS, ROOM, Bot
from tests.standins.wechat import WeChatServer


@pytest.fixture
def server():
    with WeChatServer() as server:
        server.add_group(ROOM, "项目组", MEMBERS, aliases={"wxid_wang": "老王 (财务)"})
        yield server


@pytest.fixture
def start_bot(server):
    bots = []

    def start(timeout_s=5, platform=None):
        settings = WeChatSettings(platform="wechat", host="127.0.0.1", port=server.port, timeout_s=timeout_s)
        bots.append(Bot(platform or settings.connect(Path())))
        return bots[-1]

    yield start
    for bot in bots:
        bot.platform.stop()


@pytest.fixture
def bot(start_bot):
    return start_bot().wait_until_up()


@pytest.fixture
def log():
    lines = []
    sink = logger.add(lines.append, level="WARNING")
    yield lines
    logger.remove(sink)
