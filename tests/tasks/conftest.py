import pytest


@pytest.fixture
def zhang(bot):
    return bot.member("zhang", "张三", group="team")


@pytest.fixture(autouse=True)
def li(bot):
    return bot.member("li", "李四", group="team")


@pytest.fixture(autouse=True)
def wang(bot):
    return bot.member("wang", "王芳", group="team")


@pytest.fixture
def quote(zhang):
    """Task 1, set on Monday morning and due on Thursday at six."""
    reply = zhang.says("@李四 周四前交报价单")
    assert reply.calls == [("task_add", True)], reply.text
    return reply
