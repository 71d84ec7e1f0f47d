"""The stand-in WeChat, as the contract suite drives it."""

from platforms.wechat.protocol import wcf
from tests.standins.wechat import WeChatServer
from tests.standins.wire import Delivered, DeliveredFile, Wire


class WeChatWire(Wire):
    zhang, li, group = "wxid_zhang", "wxid_li", "1@chatroom"
    markup = "<atuserlist>wxid_li</atuserlist>"

    def __enter__(self):
        self._server = WeChatServer().__enter__()
        self._server.add_group(self.group, "工作群", {self.zhang: "张三", self.li: "李四"})
        return self

    def __exit__(self, *error):
        self._server.__exit__(*error)

    @property
    def delivered(self):
        return [
            Delivered(m.receiver, m.text, list(filter(None, m.aters.split(",")))) for m in self._server.sent
        ]

    @property
    def delivered_files(self):
        return [DeliveredFile(*file) for file in self._server.sent_files]

    def account(self, folder):
        return {"host": "127.0.0.1", "port": self._server.port, "same_machine": True}

    def wait_connected(self):
        self._server.wait_for_subscriber()

    def say(self, sender, text, group=None, mention=None, id=None, live=True):
        text = text.replace("@李四 ", "@李四\u2005")
        at = [self._server.self_id, *filter(None, [mention])] if group else []
        return self._server.say(sender, f"@叮咛\u2005{text}" if group else text, group, at, id, live=live)

    def share(self, sender, kind, content, name=""):
        return self._server.share(sender, kind, content, name)

    def drop_link(self):
        self._server.restart()

    def refuse_credentials(self):
        self._server.logged_in = False

    def limit_next_send(self):
        """WeChat reports no rate limit; a failure status is the nearest thing."""
        self._server.replace_next_ack(wcf.Response(func=wcf.FUNC_SEND_TXT, status=1).SerializeToString())
