"""A confirmation warns of a platform's limits, when they can reach the reminder."""

import pytest

from platforms.ilink.account import ILinkAccount
from platforms.wecom.account import WeComAccount

WINDOW, CAP, GROUP_WINDOW = "超过12小时没给我发消息", "连发10条", "超过24小时没人@我"


def warnings_in(reply):
    assert reply.ok
    assert reply.text.count("注意") <= 1
    return [words for words in (WINDOW, CAP, GROUP_WINDOW) if words in reply.text]


@pytest.mark.parametrize(
    ("account", "group", "text", "expected"),
    [
        (ILinkAccount, None, "2小时后提醒我开会", []),
        (ILinkAccount, None, "后天8点提醒我交租", [WINDOW]),
        (ILinkAccount, None, "每天8点提醒我吃药", [WINDOW]),
        (ILinkAccount, None, "每30分钟提醒我喝水", [WINDOW, CAP]),
        (ILinkAccount, None, "每10分钟提醒我看锅，共3次", []),
        (ILinkAccount, None, "每10分钟提醒我看锅，共10次", [CAP]),
        (WeComAccount, None, "后天8点提醒我交租", []),
        (WeComAccount, "team", "明天8点提醒我交租", []),
        (WeComAccount, "team", "每天10点提醒我站会", [GROUP_WINDOW]),
    ],
)
def test_only_a_limit_that_can_matter_is_named(bot, account, group, text, expected):
    bot.conversation.platform.capabilities = account.capabilities
    assert warnings_in(bot.member("zhang", "张三", group=group).says(text)) == expected


def test_a_chats_reminders_share_the_cap(bot):
    bot.conversation.platform.capabilities = ILinkAccount.capabilities
    me = bot.member("zhang", "张三")
    replies = [me.says(f"{hours}小时后提醒我喝水") for hours in range(1, 11)]
    assert [warnings_in(reply) for reply in replies] == [[]] * 9 + [[CAP]]
