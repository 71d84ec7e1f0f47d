"""A stand-in Feishu on loopback: its REST API, and protobuf frames over a WebSocket."""

import json
import re
import threading
import time
from contextlib import suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

from lark_oapi.ws.pb.pbbp2_pb2 import Frame
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.standins.wechat import wait_until
from tests.standins.wire import Delivered, DeliveredFile, Wire

_AT = re.compile(r'<at user_id="([^"]*)">(.*?)</at>')


def _parsed(content_type, raw):
    if not content_type.startswith("multipart/form-data"):
        return json.loads(raw or "{}")
    form = message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + raw, policy=policy.HTTP)
    return {
        part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
        for part in form.iter_parts()
    }


class _Rest(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = _parsed(self.headers.get("Content-Type", ""), raw)
        status, answer = self.server.answer(url.path, dict(parse_qsl(url.query)), body, self.headers)
        if status is None:
            return
        data = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        with suppress(OSError):
            self.send_response(status)
            self.send_header("Content-Length", str(len(data)))
            if status == 429:
                self.send_header("X-Ogw-Ratelimit-Reset", "1")
            self.end_headers()
            self.wfile.write(data)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class FeishuWire(Wire):
    zhang, li, group, bot = "ou_zhang", "ou_li", "oc_work", "ou_bot"
    markup = '<at user_id="all"></at><b>[点我](https://example.com)</b>'
    secret, ticket = "the-app-secret", "the-ticket"

    def __enter__(self):
        self.delivered, self.uuids, self.acks, self.files, self.history = [], [], {}, {}, {}
        self.delivered_files, self.next_upload, self._uploads, self.pages = [], None, {}, 0
        self.members = {self.zhang: "张三", self.li: "李四"}
        self.token, self.socket, self.heartbeats = "t-1", None, 0
        self.next_send, self.lose_next_answer, self._refusing = None, False, False
        self.quota_spent, self.refused = False, []
        """A spent quota leaves tokens and the long connection alone. `refused` has the paths that met it."""
        self.reads_groups = True
        """Whether the app has `im:message.group_msg`."""
        self._rest = ThreadingHTTPServer(("127.0.0.1", 0), _Rest)
        self._rest.answer = self._answer
        self._gateway = serve(self._serve, "127.0.0.1", 0, close_timeout=0.2)
        threading.Thread(target=self._rest.serve_forever, args=(0.02,), daemon=True).start()
        threading.Thread(target=self._gateway.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self._gateway.shutdown()
        self.drop_link()
        self.close_rest()

    def close_rest(self):
        self._rest.shutdown()
        self._rest.server_close()

    def account(self, folder):
        domain = f"http://127.0.0.1:{self._rest.server_port}"
        return {"app_id": "cli_1", "app_secret": self.secret, "domain": domain}

    def wait_connected(self):
        wait_until(lambda: self.socket)

    def drop_link(self):
        socket, self.socket = self.socket, None
        if socket:
            socket.close(1011)

    def refuse_credentials(self, refusing=True):
        self._refusing = refusing

    def limit_next_send(self):
        self.next_send = (429, {"code": 99991400, "msg": "request trigger frequency limit"})

    def say(self, sender, text, group=None, mention=None, id=None, live=True):
        mentions = [(self.bot, "叮咛")] if group else []
        if mention:
            mentions.append((mention, "李四"))
            text = text.replace("@李四", f"@_user_{len(mentions)}")
        content = {"text": f"@_user_1 {text}" if group else text}
        return self.post(sender, "text", content, group, mentions, id, live=live)

    def share(self, sender, kind, content, name=""):
        sent = {"picture": "image", "voice": "audio", "file": "file"}[kind]
        field, key = ("image_key", f"img_{uuid4().hex}") if kind == "picture" else ("file_key", uuid4().hex)
        self.files[key] = content
        return self.post(sender, sent, {field: key, "file_name": name} if name else {field: key})

    def post(self, sender, kind, content, group=None, mentions=(), id=None, parts=1, live=True, **more):
        """Keep a message in the chat's history, and send its event if `live`."""
        message = {
            "message_id": id or f"om_{uuid4().hex}",
            "create_time": str(int(time.time() * 1000)),
            "chat_id": group or f"oc_with_{sender}",
            "chat_type": "group" if group else "p2p",
            "message_type": kind,
            "content": json.dumps(content),
            "mentions": [
                {"key": f"@_user_{number}", "id": {"open_id": member}, "name": name}
                for number, (member, name) in enumerate(mentions, 1)
            ],
            **more,
        }
        author = {"sender_id": {"open_id": sender}, "sender_type": "user"}
        self.history[message["message_id"]] = {
            **{
                key: message[key]
                for key in ("message_id", "create_time", "chat_id", "parent_id")
                if key in message
            },
            "msg_type": kind,
            "sender": {"id": sender, "id_type": "open_id", "sender_type": "user"},
            "body": {"content": message["content"]},
            "mentions": [{**mention, "id": mention["id"]["open_id"]} for mention in message["mentions"]],
        }
        if live:
            self.emit("im.message.receive_v1", {"sender": author, "message": message}, parts)
        return message["message_id"]

    def emit(self, kind, event, parts=1):
        header = {"event_id": uuid4().hex, "event_type": kind, "create_time": str(int(time.time() * 1000))}
        return self.push(json.dumps({"schema": "2.0", "header": header, "event": event}).encode(), parts)

    def push(self, payload, parts=1):
        """Return the id under which `acks` will have the bot's answer."""
        frame_id, size = uuid4().hex, len(payload) // parts + 1
        for part in range(parts):
            frame = Frame(SeqID=0, LogID=0, service=7, method=1, payload=payload[part * size :][:size])
            headers = {"type": "event", "message_id": frame_id, "trace_id": "t", "sum": parts, "seq": part}
            for key, value in headers.items():
                frame.headers.add(key=key, value=str(value))
            self.socket.send(frame.SerializeToString())
        return frame_id

    def _serve(self, socket):
        assert self.ticket in socket.request.path
        with suppress(ConnectionClosed):
            for data in socket:
                frame = Frame.FromString(data)
                headers = {header.key: header.value for header in frame.headers}
                if headers["type"] == "ping":
                    self.socket, self.heartbeats = socket, self.heartbeats + 1
                else:
                    self.acks[headers["message_id"]] = json.loads(frame.payload)["code"]
        if self.socket is socket:
            self.socket = None

    def _answer(self, path, query, body, headers):
        if path.endswith(("/ws/endpoint", "/tenant_access_token/internal")):
            if self._refusing or self.secret not in body.values():
                return 200, {"code": 10014, "msg": "app secret invalid"}
            if "AppID" not in body:
                return 200, {"code": 0, "tenant_access_token": self.token, "expire": 7200}
            port = self._gateway.socket.getsockname()[1]
            url = f"ws://127.0.0.1:{port}/ws/v2?device_id=1&service_id=7&ticket={self.ticket}"
            return 200, {"code": 0, "data": {"URL": url}}
        if headers["Authorization"] != f"Bearer {self.token}":
            return 400, {"code": 99991663, "msg": "Invalid access token for authorization"}
        if self.quota_spent:
            self.refused.append(path)
            return 429, {"code": 99991403, "msg": "This month's API call quota has been exceeded"}
        match path.split("/")[2:]:
            case ["bot", "v3", "info"]:
                return 200, {"code": 0, "bot": {"open_id": self.bot, "app_name": "叮咛"}}
            case ["im", "v1", "files" | "images" as kind]:
                return self._upload(kind, body)
            case ["im", "v1", "messages"] if not body:
                return self._list(query)
            case ["im", "v1", "messages"]:
                return self._send(query, body)
            case ["im", "v1", "messages", id] if id in self.history:
                if self.history[id].get("chat_id") == self.group and not self.reads_groups:
                    return 400, {"code": 230027, "msg": "Lack of necessary permissions"}
                return 200, {"code": 0, "data": {"items": [self.history[id]]}}
            case ["im", "v1", "messages", _, "resources", key] if key in self.files and query["type"] == (
                "image" if key.startswith("img_") else "file"
            ):
                return 200, self.files[key]
            case ["im", "v1", "chats", self.group]:
                return 200, {"code": 0, "data": {"name": "工作群", "chat_mode": "group"}}
            case ["im", "v1", "chats", self.group, "members"]:
                start = int(query.get("page_token", 0))
                end = start + int(query["page_size"])
                items = [{"member_id": id, "name": name} for id, name in self.members.items()]
                page = {"items": items[start:end], "has_more": end < len(items), "page_token": str(end)}
                return 200, {"code": 0, "data": page}
        return 400, {"code": 230001, "msg": "invalid request parameter"}

    def _upload(self, kind, form):
        if self.next_upload:
            answer, self.next_upload = self.next_upload, None
            return answer
        if kind == "images" and form["image_type"] == b"message":
            field, key, name, content, most = "image_key", f"img_{uuid4().hex}", "", form["image"], 10
        elif kind == "files" and form["file_type"] == b"stream":
            field, key, name, content, most = (
                "file_key",
                uuid4().hex,
                form["file_name"].decode(),
                form["file"],
                30,
            )
        else:
            return 400, {"code": 234001, "msg": "Invalid request param."}
        if not 0 < len(content) <= most * 2**20:
            return 400, {"code": 234006 if content else 234010, "msg": "The file size is out of range."}
        self._uploads[key] = (name, content, kind == "images")
        return 200, {"code": 0, "data": {field: key}}

    def _list(self, query):
        chat, size = query["container_id"], int(query["page_size"])
        if query["container_id_type"] != "chat" or not chat.startswith("oc_") or size > 50:
            return 400, {"code": 230001, "msg": "invalid request parameter"}
        if chat == self.group and not self.reads_groups:
            return 400, {"code": 230027, "msg": "Lack of necessary permissions"}
        self.pages += 1
        since, start = int(query["start_time"]) * 1000, int(query.get("page_token", 0))
        items = [
            m for m in list(self.history.values()) if m["chat_id"] == chat and int(m["create_time"]) >= since
        ]
        items.sort(key=lambda item: int(item["create_time"]))
        if query.get("sort_type") == "ByCreateTimeDesc":
            items.reverse()
        end = start + size
        return 200, {
            "code": 0,
            "data": {"items": items[start:end], "has_more": end < len(items), "page_token": str(end)},
        }

    def _send(self, query, body):
        if self.next_send:
            answer, self.next_send = self.next_send, None
            return answer
        prefix = {"chat_id": "oc_", "open_id": "ou_"}[query["receive_id_type"]]
        if not body["receive_id"].startswith(prefix) or len(body["uuid"]) > 50:
            return 400, {"code": 230001, "msg": "invalid request parameter"}
        if body["uuid"] not in self.uuids:
            self.uuids.append(body["uuid"])
            self._show(body["receive_id"], body["msg_type"], json.loads(body["content"]))
        if self.lose_next_answer:
            self.lose_next_answer = False
            return None, None
        id, receiver = f"om_{body['uuid']}", body["receive_id"]
        sent = self.history[id] = {
            "message_id": id,
            "create_time": str(int(time.time() * 1000)),
            "chat_id": receiver if prefix == "oc_" else f"oc_with_{receiver}",
            "msg_type": body["msg_type"],
            "sender": {"id": "cli_1", "id_type": "app_id", "sender_type": "app"},
            "body": {"content": body["content"]},
        }
        return 200, {"code": 0, "data": sent}

    def _show(self, chat, kind, content):
        if kind == "text":
            shown = re.sub(r"</?[bius]>|\[(.*?)\]\(.*?\)", r"\1", _AT.sub(r"@\2", content["text"]))
            self.delivered.append(Delivered(chat, shown, [id for id, _ in _AT.findall(content["text"])]))
        else:
            self.delivered_files.append(DeliveredFile(chat, *self._uploads[content[f"{kind}_key"]]))
