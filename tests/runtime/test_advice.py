"""A reply suggests only what the member's platform can do."""

from dataclasses import replace

import pytest


@pytest.mark.parametrize(
    ("ability", "group", "text", "advice"),
    [
        ("files", None, "导入账单", "私聊发给我"),
        ("groups", None, "明天8点提醒我爸吃药", "请在群里说"),
        ("mentions", "team", "明天8点提醒老赵交报价", "请@一下"),
    ],
)
def test_advice_goes_with_the_ability(bot, ability, group, text, advice):
    member, platform = bot.member("zhang", "张三", group=group), bot.conversation.platform
    assert advice in member.says(text).text
    platform.capabilities = replace(platform.capabilities, **{ability: False})
    assert advice not in member.says(text).text
