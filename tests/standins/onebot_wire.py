"""A stand-in OneBot v11 implementation, which dials the bot as NapCat does."""

import base64
import itertools
import json
import socket
import threading
import time
from contextlib import suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from storage.files import File
from tests.standins.onebot_store import Refused, Store
from tests.standins.wechat import wait_until
from tests.standins.wire import Delivered, DeliveredFile, Wire

TOKEN = "s3cret+token"
TIMED_OUT = {"status": "failed", "retcode": 1200, "data": None, "message": "Timeout: NTEvent sendMsg"}
"""All that NapCat says of a message that QQ would not take."""


def plain(words):
    return {"type": "text", "data": {"text": words}}


def at(member):
    return {"type": "at", "data": {"qq": str(member)}}


def reply(message_id):
    return {"type": "reply", "data": {"id": str(message_id)}}


class OneBotWire(Wire):
    self_id = "99999"
    markup = "[CQ:at,qq=all][CQ:at,qq=10002]&#91;"

    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"ws://127.0.0.1:{self.port}/onebot/v11/ws"
        self.names = {self.zhang: "张三", self.li: "李四", self.self_id: "叮咛"}
        self.delivered, self.actions = [], []
        self.files = []
        """The files and pictures that the bot has sent, each as its chat's id and a `File`."""
        self.store = Store()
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
        self.store.close()

    def account(self, folder):
        return {"listen": f"127.0.0.1:{self.port}", "token": TOKEN}

    def wait_connected(self):
        wait_until(lambda: self.connection, 10)

    def stop_dialling(self):
        self._stopping.set()

    def emit(self, **event):
        self.connection.send(json.dumps({"time": int(time.time()), "self_id": int(self.self_id), **event}))

    def post(self, sender, message, group=None, id=None, missed=False, **fields):
        """A `missed` message is only in history. Give `time` for one that was written earlier."""
        event = self._keep(group or sender, sender, message, group, id or next(self._ids), **fields)
        if not missed:
            self.emit(**event)
        return event["message_id"]

    def post_file(self, sender, content, name="账单.zip", group=None):
        """In a group, NapCat announces it twice."""
        segment = self.store.file(content, name)
        if group:
            self.announce_file(sender, segment, group)
        return self.post(sender, [segment], group)

    def announce_file(self, sender, segment, group=None):
        """The notice alone, as go-cqhttp sends it."""
        data = segment["data"]
        file = {"name": data["file"], "size": int(data["file_size"])}
        if group:
            file |= {"id": data["file_id"], "busid": 102}
            kind = {"notice_type": "group_upload", "group_id": int(group)}
        else:
            file |= {"url": data["url"]}
            kind = {"notice_type": "offline_file"}
        self.emit(post_type="notice", **kind, user_id=int(sender), file=file)

    def post_picture(self, sender, content, group=None):
        return self.post(sender, [self.store.picture(content)], group)

    def post_voice(self, sender, transcript=None, mp3=b"ID3 voice", group=None):
        """Without a transcript, QQ fails to make one."""
        return self.post(sender, [self.store.voice(mp3, transcript)], group)

    @property
    def delivered_files(self):
        return [DeliveredFile(chat, file.name, file.content, file.is_picture) for chat, file in self.files]

    def wait_for_file(self, timeout=20):
        return wait_until(lambda: self.files, timeout)[0]

    def _keep(self, chat, sender, message, group, id, **fields):
        where = {"message_type": "group", "group_id": int(group)} if group else {"message_type": "private"}
        who = {"user_id": int(sender), "nickname": self.names.get(sender, ""), "card": ""}
        event = {"post_type": "message", "time": int(time.time()), "message_id": id, "message_seq": id}
        event |= {"message": message, **where, "user_id": int(sender), "sender": who, **fields}
        self.store.messages[id] = ((where["message_type"], str(chat)), event)
        return event

    def say(self, sender, text, group=None, mention=None, id=None, **fields):
        before, _, after = text.partition("@李四")
        body = [plain(before), at(mention), plain(after)] if mention else [plain(text)]
        return self.post(
            sender, [at(self.self_id), plain(" "), *body] if group else body, group, id, **fields
        )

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
                connect(self.url, additional_headers=headers, proxy=None, max_size=50 * 2**20) as connection,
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
        if action in self.lacks:
            return {"status": "failed", "retcode": 1404, "data": None}, []
        if action.startswith(("send_", "upload_")):
            return (self.next_answers.pop(0), []) if self.next_answers else self._send(params, ok)
        if self.queries != "answer":
            return ok if self.queries == "ok" else None, []
        try:
            return ok | {"data": self._query(action, params)}, []
        except Refused as refusal:
            return {"status": "failed", "retcode": 1200, "data": None, "message": str(refusal)}, []

    def _send(self, params, ok):
        group = params.get("group_id")
        chat = str(group or params["user_id"])
        muted = self.muted_until > time.time() or (self.all_muted and self.role == "member")
        if chat == self.group and muted:
            return TIMED_OUT, []
        parts = [segment["data"] for segment in params.get("message", ())] or [params]
        if source := parts[0].get("file"):
            content = base64.b64decode(source.partition("base64://")[2], validate=True)
            self.files.append((chat, File(params.get("name", "picture.png"), content)))
            return ok | {"data": {"file_id": "uploaded"} if "name" in params else {"message_id": 900}}, []
        if {"qq": "all"} in parts:
            if not self._can_at_all():
                return TIMED_OUT, []
            self.at_all_left -= 1
        self._keep(
            chat, self.self_id, params["message"], group, ok["data"]["message_id"], post_type="message_sent"
        )
        shown = "".join(part.get("text") or f"@{self.names.get(part['qq'], '全体成员')}" for part in parts)
        return ok, [Delivered(chat, shown, [part["qq"] for part in parts if "qq" in part])]

    def _query(self, action, params):
        if hasattr(self.store, action):
            return getattr(self.store, action)(**params)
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
        return data[action]

    def _can_at_all(self):
        return self.role != "member" and self.at_all_left > 0
