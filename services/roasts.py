"""Good-natured teasing: the lines, who has opted out, and the cooldown."""

import random
from datetime import datetime, timedelta

from services.preferences import Preference, Preferences
from storage.identity import Chat, Member

GROUP_COOLDOWN = timedelta(minutes=1)
TARGET_COOLDOWN = timedelta(minutes=5)
"""Longer, so that a group cannot take turns at one member."""

# Only small habits that anyone has: nothing on looks, family, origin or harm.
LINES = (
    "你说的「马上到」，那匹马是不是还在吃草？",
    "你的待办清单保存得真好，跟新的一样。",
    "你回消息的速度，让信鸽重新找回了自信。",
    "你的收藏夹是个景区，只进不出，还从不开放。",
    "你定的五个闹钟，叫醒了除你以外的所有人。",
    "你的「明天再说」，已经连载到第三季了。",
    "你点外卖的纠结程度，够开一场听证会。",
    "你平时潜水那么深，红包一来倒是秒上岸。",
    "你立的 flag 连起来，够办一场运动会。",
    "你说「再看最后一集」的时候，连遥控器都笑了。",
    "你的「收到」发得真快，就是不知道收到哪儿去了。",
    "你买书如山倒，读书嘛，塑封还挺亮。",
    "你的冷笑话一出口，群里的空调都省了。",
    "你说「我简单说两句」，大家默默续上了茶。",
    "你的计划做得滴水不漏，主要是一直没开水龙头。",
    "你的「改天请客」，我翻遍日历也没找到那一天。",
    "你的文件叫「最终版」，后面还排着八个最终版。",
    "你摸鱼的手法这么专业，鱼都想给你写推荐信。",
    "你跟截止日期的感情真好，每次都陪它到最后一秒。",
    "你说「随便」，然后一口气否了七家餐厅。",
    "你的表情包储备，比你的周报充实多了。",
    "你发的语音条，建议配个目录再出版。",
    "你拿着手机找手机的样子，特别有探索精神。",
    "你的早睡计划，每天凌晨一点准时启动。",
    "你为了省五块运费，又英明地多花了八十。",
    "你的浏览器标签页挤成那样，该收物业费了。",
    "你的「在吗」是悬疑片，永远等不到下集。",
    "你跟导航的关系，属于它说它的，你走你的。",
    "你的密码安全极了，连你自己都进不去。",
    "你整理桌面的办法，是新建一个叫「桌面」的文件夹。",
    "你的灵感很守时，总在交稿之后第一个到。",
    "你说「五分钟就好」，请问用的是哪个星球的五分钟？",
    "你抢红包的手速要是分给正事一点，早就下班了。",
    "你的购物车这么满，是打算开个分店吗？",
    "你丢过的伞，已经够给半座城挡雨了。",
    "你的意念回复很及时，可惜群里还没开通这项业务。",
    "你学新东西的流程很完整：买齐装备，然后圆满结束。",
    "你开会点头的节奏真稳，一问才知道是屏保。",
    "你的未读小红点攒了这么多，是等着涨利息吗？",
    "你道完晚安以后，才是一天里最活跃的时候。",
    "你的手机电量和你的方案一样，总在最后百分之一创造奇迹。",
    "你每次说「这次一定」，「下次」就开始热身了。",
)


def generate_random_insult(target_user: str) -> str:
    return f"{target_user}，{random.choice(LINES)}"


class _Wish(Preference):
    section = "roast_wish"
    spared: bool = False


class _Recent(Preference):
    section = "roasts"
    at: dict[str, datetime] = {}
    """When each member of the group was last teased, while it still matters."""


class Roasts:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def is_spared(self, member: Member) -> bool:
        return self._preferences.get(member, _Wish).spared

    def forget(self, member: Member) -> None:
        """When they were last teased, in every group."""
        for key, recent in self._preferences.everyone_with(_Recent).items():
            chat = Chat.parse(key)
            if chat.account == member.account and member.id in recent.at:
                others = {target: at for target, at in recent.at.items() if target != member.id}
                self._preferences.update(chat, _Recent, at=others)

    def spare(self, member: Member, *, spared: bool) -> None:
        """It holds in every group."""
        self._preferences.update(member, _Wish, spared=spared)

    def wait(self, chat: Chat, target_id: str, now: datetime) -> timedelta:
        """How long until this member may be teased here; zero if they may be now."""
        waits = [
            at + (TARGET_COOLDOWN if key == target_id else GROUP_COOLDOWN) - now
            for key, at in self._recent(chat, now).items()
        ]
        return max([timedelta(), *waits])

    def note(self, chat: Chat, target_id: str, now: datetime) -> None:
        self._preferences.update(chat, _Recent, at=self._recent(chat, now) | {target_id: now})

    def _recent(self, chat: Chat, now: datetime) -> dict[str, datetime]:
        # A time far ahead is left by a clock that has since been put back, and must not block for hours.
        times = self._preferences.get(chat, _Recent).at
        return {key: at for key, at in times.items() if abs(now - at) < TARGET_COOLDOWN}
