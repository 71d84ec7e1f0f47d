"""What the OneBot stand-in keeps of messages and their files, and the actions that read it as NapCat does."""

import base64
import hashlib
from contextlib import ExitStack
from functools import cached_property

from tests.standins.web import WebServer

LOCAL = "/app/.config/QQ/NapCat/temp"


class Refused(Exception):
    """NapCat answers whatever an action throws with retcode 1200 and its words."""


class Store:
    def __init__(self):
        self.messages = {}
        """By id, oldest first: the chat, and the message as its event had it."""
        self.contents, self.transcripts = {}, {}
        self.gives_addresses = True
        """False is NapCat without its packet backend, which has no address for a file."""
        self.gives_base64 = False
        """NapCat's `enableLocalFile2Url`."""
        self._stack = ExitStack()

    @cached_property
    def web(self):
        return self._stack.enter_context(WebServer())

    def close(self):
        self._stack.close()

    def file(self, content, name):
        key = self._keep(content)
        data = {"file": name, "file_id": key, "file_size": str(len(content))}
        return {"type": "file", "data": data | ({"url": self.address(key)} if self.gives_addresses else {})}

    def picture(self, content):
        key = self._keep(content, ".png")
        data = {"file": key, "sub_type": 0, "url": self.address(key), "file_size": str(len(content))}
        return {"type": "image", "data": data}

    def voice(self, mp3, transcript):
        """Its address serves SILK, and only `get_record` gives the MP3."""
        key = self._keep(mp3, ".amr")
        self.web.routes[f"/{key}"], self.transcripts[key] = b"\x02#!SILK_V3", transcript
        return {"type": "record", "data": {"file": key, "path": f"{LOCAL}/{key}", "url": self.address(key)}}

    def address(self, key):
        return f"{self.web.url}/{key}"

    def _keep(self, content, suffix=""):
        key = hashlib.md5(f"{len(self.contents)}".encode() + content).hexdigest() + suffix
        self.contents[key] = self.web.routes[f"/{key}"] = content
        return key

    def get_msg(self, message_id):
        if int(message_id) not in self.messages:
            raise Refused("消息不存在")
        return self.messages[int(message_id)][1]

    def get_group_msg_history(self, group_id, **paging):
        return self._page(("group", str(group_id)), **paging)

    def get_friend_msg_history(self, user_id, **paging):
        return self._page(("private", str(user_id)), **paging)

    def _page(self, chat, message_seq=None, count=20, reverse_order=False, **_):
        kept = [message for where, message in list(self.messages.values()) if where == chat]
        if message_seq:
            start = [message["message_id"] for message in kept].index(int(message_seq))
            kept = kept[: start + 1] if reverse_order else kept[start : start + count]
        if not kept:
            raise Refused("消息undefined不存在")
        return {"messages": kept[-count:]}

    def fetch_ptt_text(self, message_id):
        if not (text := self.transcripts.get(self.get_msg(message_id)["message"][0]["data"].get("file"))):
            raise Refused("获取语音转文字结果失败")
        return {"text": text}

    def get_private_file_url(self, file_id, **_):
        if not self.gives_addresses or file_id not in self.contents:
            raise Refused("real fileUUID not found!")
        self.web.routes[f"/fresh/{file_id}"] = self.contents[file_id]
        return {"url": self.address(f"fresh/{file_id}")}

    get_group_file_url = get_private_file_url

    def get_file(self, file_id):
        return self._local(file_id, self.gives_base64)

    def get_image(self, file):
        return self.get_file(file) | self.get_private_file_url(file)

    def get_record(self, file, out_format):
        return self._local(file, out_format == "mp3")

    def _local(self, key, inline):
        if key not in self.contents:
            raise Refused("file not found")
        encoded = {"base64": base64.b64encode(self.contents[key]).decode()} if inline else {}
        return {"file": f"{LOCAL}/{key}", "url": f"{LOCAL}/{key}", **encoded}
