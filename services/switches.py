"""Which features are on in which chat."""

from enum import Enum

from services.preferences import Preference, Preferences
from storage.identity import Chat

_OTHER_TITLES = {
    "打卡": ("考勤", "签到", "上下班打卡", "考勤打卡"),
    "记账": ("账本", "记帐", "记账本"),
    "日报": ("周报", "日报周报", "工作日报", "工作汇报", "工作记录"),
    "天气": ("天气预报", "天气查询", "查天气"),
    "新闻": ("资讯", "新闻查询"),
    "搜索": ("联网搜索", "网络搜索", "网页搜索", "联网"),
    "群聊总结": ("总结", "聊天总结", "群总结"),
    "吐槽": ("骂人", "怼人", "损人", "毒舌", "调侃"),
}
TITLES = {word: title for title, others in _OTHER_TITLES.items() for word in (title, *others)}
"""From each word that members use for a built-in feature with a switch, to its title."""


class Default(Enum):
    ALWAYS = "it has no switch"
    ON = "on until an admin turns it off"
    PRIVATE = "on in private chats, and off in a group until its admin turns it on"
    OFF = "off until an admin turns it on"


class _Chosen(Preference):
    section = "features"
    on: dict[str, bool] = {}


class Switches:
    def __init__(self, preferences: Preferences, *, groups_start_full: bool) -> None:
        """In a replay `groups_start_full`, so that a script need not switch anything on first."""
        self._preferences = preferences
        self._groups_start_full = groups_start_full

    def is_on(self, chat: Chat, feature: str, default: Default) -> bool:
        if default is Default.ALWAYS:
            return True
        if (chosen := self._preferences.get(chat, _Chosen).on.get(feature)) is not None:
            return chosen
        if default is Default.PRIVATE:
            return self._groups_start_full or not chat.is_group
        return default is Default.ON

    def set(self, chat: Chat, choices: dict[str, bool]) -> None:
        self._preferences.update(chat, _Chosen, on=self._preferences.get(chat, _Chosen).on | choices)
