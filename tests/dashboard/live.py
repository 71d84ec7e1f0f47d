"""The real daemon with its dashboard, a stand-in WeChat, and a browser that has signed in.

    def test_cancelling(live, page):
        live.say("zhang", "后天下午3点提醒我开会")
        page.goto("/reminders")
        page.get_by_role("button", name="取消").click()
        live.hears("已取消")
        fits(page, "reminders")

`live.server.stop()` drops the link, `live.refuse_next()` has a send refused, and `live.restart()` restarts the
daemon. Set DINGNING_SHOTS to a folder to keep the screenshots that `fits` takes.
"""

import os
import socket
from pathlib import Path

import httpx

from tests.daemon import DaemonProcess, wechat_settings
from tests.standins.wechat import wait_until, wcf

TOKEN = "a-long-enough-token"
GROUP = "1001@chatroom"
TITLE = "幸福小店"
PEOPLE = {"boss": "王总", "zhang": "张三", "li": "李四"}
WIDTHS = (1280, 390)


class Live:
    def __init__(self, folder, server, **settings):
        with socket.create_server(("127.0.0.1", 0)) as free:
            listen = f"127.0.0.1:{free.getsockname()[1]}"
        self.address = f"http://{listen}"
        self.server = server
        server.add_group(GROUP, TITLE, PEOPLE)
        dashboard = {"listen": listen, "token": TOKEN}
        self.daemon = DaemonProcess(
            folder, wechat_settings(server, admins=["boss"], dashboard=dashboard, **settings)
        )

    def wait_until_up(self):
        self.daemon.wait_for_output("The dashboard is at")
        self.server.wait_for_subscriber()
        wait_until(self._answers, 30)

    def restart(self):
        """Without waiting for the link, which may be down. The browser has to sign in again."""
        self.daemon.kill()
        self.daemon.start()
        wait_until(self._answers, 30)

    def say(self, sender, text, group=GROUP, at=()):
        """The bot's reply. With `group=None`, in private."""
        before = len(self.server.sent)
        if group:
            self.server.say(sender, f"@叮咛\u2005{text}", group, at=[self.server.self_id, *at])
        else:
            self.server.say(sender, text)
        wait_until(lambda: len(self.server.sent) > before)
        return self.server.sent[before].text

    def refuse_next(self):
        self.server.replace_next_ack(wcf.Response(func=wcf.FUNC_SEND_TXT, status=-1).SerializeToString())

    def hears(self, words):
        """The latest message with these words, once there is one."""
        wait_until(lambda: any(words in sent.text for sent in self.server.sent))
        return next(sent for sent in reversed(self.server.sent) if words in sent.text)

    def _answers(self):
        try:
            return bool(httpx.get(f"{self.address}/healthz", trust_env=False))
        except httpx.TransportError:
            return False


def sign_in(page):
    page.goto("/login")
    page.get_by_label("口令").fill(TOKEN)
    page.get_by_role("button", name="登录").click()
    page.get_by_role("button", name="退出").wait_for()


def fits(page, name):
    """The page needs no sideways scrolling, on a desk or a phone."""
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        if folder := os.environ.get("DINGNING_SHOTS"):
            page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True, caret="initial")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, (name, width)
