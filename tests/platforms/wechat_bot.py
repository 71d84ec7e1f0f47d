"""A WeChat account under test, with a listener that records what it is told."""

from queue import SimpleQueue

from platforms.messages import Outgoing
from storage.identity import Chat
from tests.standins.wechat import wait_until

ROOM = "123@chatroom"
GROUP = Chat("wechat", ROOM, is_group=True)
MEMBERS = {"wxid_zhang": "张三", "wxid_li": "李四", "wxid_wang": "王五", "wxid_bot2": "叮咛二号"}


class Bot:
    def __init__(self, platform):
        self.platform = platform
        self.links = []
        self.late = []
        self._messages = SimpleQueue()
        platform.start(self)

    def on_message(self, message):
        self._messages.put(message)

    def on_link_change(self):
        self.links.append(self.platform.link)

    def on_late_acknowledgement(self, key):
        self.late.append(key)

    def next_message(self):
        return self._messages.get(timeout=10)

    def send(self, text, at_list="", chat=GROUP, key="key"):
        return self.platform.send(Outgoing(key, chat, text, at_list)).outcome

    def wait_until_up(self):
        wait_until(lambda: self.platform.link.up)
        return self

    def wait_until_down(self, reason):
        wait_until(lambda: reason in self.platform.link.detail)
        assert not self.platform.link.up
        return self
