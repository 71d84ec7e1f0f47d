"""A stand-in OneBot v11 implementation, which dials the bot as NapCat does."""

import itertools
import json
import socket
import threading
import time
from contextlib import suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.standins.wechat import wait_until
from tests.standins.wire import Delivered, Wire

TOKEN = "s3cret+token"
TIMED_OUT = {"status": "failed", "retcode": 1200, "data": None, "message": "Timeout: NTEvent sendMsg"}
"""All that NapCat says of a message that QQ would not take."""


def plain(words):
    return {"type": "text", "data": {"text": words}}


def at(member):
    return {"type": "at", "data": {"qq": str(member)}}


class OneBotWire(Wire):
    self_id = "99999"
    markup = "[CQ:at,qq=all][CQ:at,qq=10002]&#91;"

    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"ws://127.0.0.1:{self.port}/onebot/v11/ws"
        self.names = {self.zhang: "张三", self.li: "李四", self.self_id: "叮咛"}
        self.delivered, self.actions = [], []
        self.next_answers = []
        """For the next sends, in place of delivery. None is no answer at all."""
        self.queries = "answer"
        """Or `ignore`, or `ok` to answer each as if it were a send."""
        self.lacks = set()
        """Actions that this implementation does not have."""
        self.role, self.muted_until, self.all_muted = "admin", 0, False
        self.at_all_left = 10
        self.connection = None
        self._token = TOKEN
        self._ids = itertools.count(1)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._dial, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        self.stop_dialling()
        self.drop_link()
        self._thread.join(2)

    def account(self, folder):
        return {"listen": f"127.0.0.1:{self.port}", "token": TOKEN}

    def wait_connected(self):
        wait_until(lambda: self.connection, 10)

    def stop_dialling(self):
        self._stopping.set()

    def emit(self, **event):
        self.connection.send(json.dumps({"time": int(time.time()), "self_id": int(self.self_id), **event}))

    def post(self, sender, message, group=None, id=None, **fields):
        id = id or next(self._ids)
        where = {"message_type": "group", "group_id": int(group)} if group else {"message_type": "private"}
        who = {"user_id": int(sender), "sender": {"nickname": self.names.get(sender, ""), "card": ""}}
        self.emit(post_type="message", message_id=id, message=message, **where, **who, **fields)
        return id

    def say(self, sender, text, group=None, mention=None, id=None):
        before, _, after = text.partition("@李四")
        body = [plain(before), at(mention), plain(after)] if mention else [plain(text)]
        return self.post(sender, [at(self.self_id), plain(" "), *body] if group else body, group, id)

    @property
    def sends(self):
        return [action for action in self.actions if action["action"].startswith("send_")]

    def mute(self, seconds, member=self_id):
        """0 lifts it."""
        if member == self.self_id:
            self.muted_until = int(time.time() + seconds) if seconds else 0
        self._announce_ban(member, seconds)

    def mute_all(self, muted=True):
        self.all_muted = muted
        self._announce_ban(0, -1 if muted else 0)

    def _announce_ban(self, member, duration):
        kind = {"notice_type": "group_ban", "sub_type": "ban" if duration else "lift_ban"}
        self.emit(
            post_type="notice", **kind, group_id=int(self.group), user_id=int(member), duration=duration
        )

    def drop_link(self):
        connection, self.connection = self.connection, None
        if connection:
            with suppress(OSError):
                connection.socket.shutdown(socket.SHUT_RDWR)

    def refuse_credentials(self):
        self._token = "wrong"

    def limit_next_send(self):
        self.next_answers.append({"status": "failed", "retcode": 1200, "wording": "发送过于频繁"})

    def _dial(self):
        while not self._stopping.wait(0.02):
            headers = {
                "Authorization": f"Bearer {self._token}",
                "X-Self-ID": self.self_id,
                "X-Client-Role": "Universal",
            }
            with (
                suppress(OSError, WebSocketException),
                connect(self.url, additional_headers=headers, proxy=None) as connection,
            ):
                self.connection = connection
                for frame in connection:
                    self.actions.append(action := json.loads(frame))
                    answer, delivered = self._perform(action["action"], action["params"])
                    try:
                        if answer:
                            connection.send(json.dumps({**answer, "echo": action["echo"]}))
                    finally:
                        self.delivered += delivered
            self.connection = None

    def _perform(self, action, params):
        ok = {"status": "ok", "retcode": 0, "data": {"message_id": 1000 + len(self.delivered)}}
        if action in ("send_group_msg", "send_private_msg"):
            if self.next_answers:
                return self.next_answers.pop(0), []
            chat = params["group_id" if action == "send_group_msg" else "user_id"]
            parts = [segment["data"] for segment in params["message"]]
            muted = self.muted_until > time.time() or (self.all_muted and self.role == "member")
            if str(chat) == self.group and muted:
                return TIMED_OUT, []
            if {"qq": "all"} in parts:
                if not self._can_at_all():
                    return TIMED_OUT, []
                self.at_all_left -= 1
            shown = "".join(
                part.get("text") or f"@{self.names.get(part['qq'], '全体成员')}" for part in parts
            )
            return ok, [Delivered(str(chat), shown, [part["qq"] for part in parts if "qq" in part])]
        if action in self.lacks:
            return {"status": "failed", "retcode": 1404, "data": None}, []
        ours = str(params.get("group_id")) == self.group
        data = {
            "get_group_info": {"group_all_shut": -1 if ours and self.all_muted else 0},
            "get_group_member_info": {
                "role": self.role,
                "shut_up_timestamp": self.muted_until if ours else 0,
            },
            "get_group_at_all_remain": {"can_at_all": self._can_at_all()},
            "get_group_list": [{"group_id": int(self.group), "group_name": "工作群"}],
            "get_group_member_list": [
                {"user_id": int(key), "card": name} for key, name in self.names.items()
            ],
        }
        return {"answer": ok | {"data": data[action]}, "ok": ok, "ignore": None}[self.queries], []

    def _can_at_all(self):
        return self.role != "member" and self.at_all_left > 0
