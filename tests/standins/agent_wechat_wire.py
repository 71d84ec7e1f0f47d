"""The stand-in agent-wechat server, as the contract suite drives it."""

import time

from tests.standins.agent_wechat import AgentWeChatServer, Refusal
from tests.standins.wechat import wait_until
from tests.standins.wire import Delivered, Wire


class AgentWeChatWire(Wire):
    zhang, li, group = "wxid_zhang", "wxid_li", "1@chatroom"
    markup = "<atuserlist>notify@wxid_li</atuserlist>"

    def __enter__(self):
        self.server = AgentWeChatServer().__enter__()
        self.server.add_group(self.group, "项目组", {self.zhang: "张三", self.li: "李四"})
        self.delivered_files = self.server.sent_files
        return self

    def __exit__(self, *error):
        self.server.__exit__(*error)

    @property
    def delivered(self):
        return [
            Delivered(to, text, aters.split(",") if aters else []) for to, text, aters in self.server.sent
        ]

    def account(self, folder):
        return self.server.entry | {"groups": ["*"], "private": ["*"], "send_per_minute": 0}

    def wait_connected(self):
        polls = self.server.polls
        wait_until(lambda: self.server.polls > polls, 20)

    def say(self, sender, text, group=None, mention=None, id=None, live=True):
        at = [self.server.self_id, *filter(None, [mention])] if group else []
        text = f"@{self.server.self_name}\u2005" + text.replace("@李四 ", "@李四\u2005") if group else text
        return self.server.say(sender, text, group, at, id, origin="live" if live else "catchup")

    def share(self, sender, kind, content, name=""):
        fields, copy = {
            "file": ({"type": 49, "appMessageType": 6}, {"kind": "file", "variant": "original"}),
            "picture": ({"type": 3}, {"kind": "image", "variant": "standard"}),
            "voice": ({"type": 34}, {"kind": "voice", "variant": "normal"}),
        }[kind]
        return self.server.say(sender, None, copies=[copy | {"filename": name, "content": content}], **fields)

    def drop_link(self):
        self.server.stop()
        time.sleep(0.4)
        self.server.start()

    def refuse_credentials(self):
        self.server.token = "another-token"

    def limit_next_send(self):
        self.server.next_sends.append(Refusal(429, "rate_limited"))
