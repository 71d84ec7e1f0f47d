import pytest


@pytest.fixture
def wang(bot):
    return bot.member("wang", "王建国", group="team")


@pytest.fixture
def three(bot, zhang):
    """Zhang's reminders 1 to 3, set long enough ago that none is being talked about."""
    for text in ("明天下午3点提醒我开会", "每天早上8点提醒我吃药", "周五上午10点提醒我订周六的票"):
        assert zhang.says(text).ok
    bot.wait(minutes=30)


@pytest.fixture
def upcoming(bot, zhang):
    """The group's live reminders, from number to next push."""

    def read():
        live = [r for r in bot.services.reminders.in_chat(zhang.chat) if r.is_live]
        return {r.number: r.next_at and f"{r.next_at:%m-%d %H:%M}" for r in live}

    return read
