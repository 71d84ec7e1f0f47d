"""WeCom's AI bot WebSocket and its file server, on loopback."""

import base64
import hashlib
import html
import json
import os
import re
import socket
import threading
import time
import uuid
from contextlib import suppress

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from markdown_it import MarkdownIt
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.standins.wechat import wait_until
from tests.standins.wire import Delivered, DeliveredFile, Wire

BOT_ID, SECRET = "aib-test", "wecom-test-secret"
ENCRYPTED = "woQ3xvDAAAk7Jm2Zr8cVt0LpYe5Hb91a", "woQ3xvDAAAw4Tn6Ks1dXu9MqBf2G7c2f"
"""Userids as they come when no super administrator made the bot."""
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def rendered(content):
    """What a member sees: markup is gone, and a soft line break is a space."""
    page = _MARKDOWN.render(content).replace("<br />\n", "\0").replace("</p>\n<p>", "\0\0").strip()
    return html.unescape(re.sub("<[^>]*>", "", page.replace("\n", " "))).replace("\0", "\n")


class WeComWire(Wire):
    zhang, li, group = "zhangsan", "lisi", "wrGroup1"
    markup = "<@lisi> **粗** [点我](x) `码` <b>大</b>"

    def __init__(self):
        self.delivered, self.commands, self.withheld = [], [], []
        self.delivered_files, self.uploads = [], {}
        self.upload_answers = {}
        """By step, what to answer once in place of the usual: a code, a body, or None for nothing."""
        self.reading = threading.Event()
        self.reading.set()
        self.errors = []
        """The codes that the next sends are answered with."""
        self.written, self.req_ids, self.files = set(), {}, {}
        self.contents = []
        """What was delivered, as Markdown."""
        self.connection, self.logins, self.secret = None, 0, SECRET
        self.device, self.groups_go_astray = None, False
        self.silent = self.refuse_pushes = self.withhold_answers = False

    def __enter__(self):
        self._server = serve(
            self._serve,
            "127.0.0.1",
            0,
            process_request=self._download,
            max_queue=1,
            compression=None,
            close_timeout=0.2,
        )
        self.address = f"127.0.0.1:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.reading.set()
        self._server.shutdown()
        if self.connection:
            self.connection.close()

    def account(self, folder):
        return {"bot_id": BOT_ID, "secret": SECRET, "url": f"ws://{self.address}"}

    def wait_connected(self):
        wait_until(lambda: self.connection, 20)

    def say(self, sender, text, group=None, mention=None, id=None, quoting=None):
        """A quote has words and no author."""
        content = f"@叮咛 {text}" if group else text
        quote = {"quote": {"msgtype": "text", "text": {"content": quoting}}} if quoting else {}
        return self.post(sender, group, id, msgtype="text", text={"content": content}, **quote)

    def post(self, sender, group=None, id=None, **content):
        id, req_id = id or uuid.uuid4().hex, uuid.uuid4().hex
        chat = (group or sender, 2 if group else 1)
        self.written.add(chat)
        self.req_ids[req_id] = chat
        body = {"msgid": id, "aibotid": BOT_ID, "from": {"userid": sender}, "create_time": int(time.time())}
        body |= {"chattype": "group", "chatid": group} if group else {"chattype": "single"}
        frame = {"cmd": "aibot_msg_callback", "headers": {"req_id": req_id}, "body": body | content}
        if not (group and self.groups_go_astray):
            self.connection.send(json.dumps(frame))
        return id

    def post_file(self, sender, content):
        self.post(sender, **self.stored("file", content))

    def stored(self, kind, content):
        """A `file` or an `image`, as a message, a quote or a part of a mixed message has it."""
        key, path, padding = os.urandom(32), f"/{uuid.uuid4().hex}", 32 - len(content) % 32
        encryptor = Cipher(algorithms.AES(key), modes.CBC(key[:16])).encryptor()
        self.files[path] = encryptor.update(content + bytes([padding]) * padding)
        file = {"url": f"http://{self.address}{path}", "aeskey": base64.b64encode(key).decode().rstrip("=")}
        return {"msgtype": kind, kind: file}

    def let_five_minutes_pass(self):
        self.files.clear()

    def drop_link(self):
        connection, self.connection = self.connection, None
        connection.socket.shutdown(socket.SHUT_RDWR)

    def refuse_credentials(self):
        self.secret = "another"

    def limit_next_send(self):
        self.errors.append(846607)

    def _download(self, connection, request):
        if request.path == "/":
            return None
        response = connection.respond(200 if request.path in self.files else 404, "")
        response.body = self.files.get(request.path, b"")
        del response.headers["Content-Length"]
        response.headers["Content-Length"] = str(len(response.body))
        return response

    def _serve(self, connection):
        with suppress(ConnectionClosed):
            for raw in connection:
                frame = json.loads(raw)
                self.commands.append(frame["cmd"])
                self.reading.wait()
                if self.silent:
                    continue
                if (result := self._handle(connection, frame)) is None:
                    continue
                fields = {"errcode": 0, "body": result} if isinstance(result, dict) else {"errcode": result}
                answer = json.dumps({"headers": frame["headers"], "errmsg": "", **fields})
                if self.withhold_answers and frame["cmd"].endswith("_msg"):
                    self.withheld.append(answer)
                else:
                    connection.send(answer)

    def _handle(self, connection, frame):
        if frame["cmd"] == "aibot_subscribe":
            return self._subscribe(connection, frame["body"])
        if connection is not self.connection:
            return 846609
        if frame["cmd"] == "ping":
            return 0
        if frame["cmd"].startswith("aibot_upload_media_"):
            return self._upload(frame["cmd"].rpartition("_")[2], frame["body"])
        if self.errors:
            return self.errors.pop(0)
        body = frame["body"]
        if frame["cmd"] == "aibot_send_msg":
            chat = (body["chatid"], body["chat_type"])
            if self.refuse_pushes or chat not in self.written:
                # The group's code is as users report it, and the other is a guess.
                return 600039 if body["chat_type"] == 2 else 93006
        elif not (chat := self.req_ids.get(frame["headers"]["req_id"])):
            return 846605
        if body["msgtype"] != "markdown":
            return self._deliver_file(chat[0], body)
        content = body[body["msgtype"]]["content"]
        if len(content.encode()) > 20_480:
            return 45002
        self.contents.append(content)
        self.delivered.append(Delivered(chat[0], rendered(content), re.findall(r"<@(\w+)", content)))
        return 0

    def _upload(self, step, body):
        if step in self.upload_answers:
            return self.upload_answers.pop(step)
        if step == "init":
            if (
                body["total_size"] > {"image": 10, "file": 20}[body["type"]] * 2**20
                or body["total_chunks"] > 100
            ):
                return 40006
            self.uploads[id := uuid.uuid4().hex] = body | {"chunks": {}}
            return {"upload_id": id}
        upload = self.uploads[body["upload_id"]]
        if step == "chunk":
            upload["chunks"][body["chunk_index"]] = chunk = base64.b64decode(body["base64_data"])
            return 40006 if len(chunk) > 512 * 2**10 else 0
        content = b"".join(upload["chunks"][index] for index in range(upload["total_chunks"]))
        if (len(content), hashlib.md5(content).hexdigest()) != (upload["total_size"], upload["md5"]):
            return 40006
        self.uploads[id := uuid.uuid4().hex] = upload | {"content": content}
        return {"type": upload["type"], "media_id": id}

    def _deliver_file(self, chat, body):
        kind = body["msgtype"]
        upload = self.uploads.get(body[kind]["media_id"], {})
        if "content" not in upload or upload["type"] != kind:
            return 40007
        self.delivered_files.append(
            DeliveredFile(chat, upload["filename"], upload["content"], kind == "image")
        )
        return 0

    def _subscribe(self, connection, body):
        if (body["bot_id"], body["secret"]) != (BOT_ID, self.secret):
            return 853000
        # As users report it: only the same device takes its groups over from an earlier connection.
        self.groups_go_astray = self.logins > 0 and (not self.device or body.get("device_id") != self.device)
        self.device = body.get("device_id")
        evicted, self.connection = self.connection, connection
        self.logins += 1
        if evicted:  # Its socket stays open, as the real one can.
            body = {"msgtype": "event", "event": {"eventtype": "disconnected_event"}}
            with suppress(ConnectionClosed):
                evicted.send(json.dumps({"cmd": "aibot_event_callback", "headers": {}, "body": body}))
        return 0
