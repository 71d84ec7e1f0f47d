"""A stand-in for iLink and its file server, on loopback."""

import base64
import hashlib
import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from platforms.state import AccountState
from tests.standins.wechat import wait_until
from tests.standins.wire import Delivered, DeliveredFile, Wire

NOT_NOW = {"ret": -2, "errmsg": "prepare failed"}
HANG_UP = object()
KEY = bytes(range(16))


def _cipher(key):
    return Cipher(algorithms.AES(key), modes.ECB())


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        url = urlsplit(self.path)
        call, query = url.path.rsplit("/")[-1], dict(parse_qsl(url.query))
        body, headers = self.rfile.read(int(self.headers.get("Content-Length", 0))), {}
        if call == "upload":
            answer, headers = self.server.wire.take_upload(query, body, self.headers)
        else:
            answer = self.server.wire.answer(call, json.loads(body or "{}") | query, self.headers)
        if answer is HANG_UP:
            return
        status, answer = (answer, b"") if isinstance(answer, int) else (200, answer)
        content = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        with suppress(OSError):
            self.send_response(status)
            for name, value in {"Content-Length": str(len(content)), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def do_GET(self):
        self.do_POST()

    def log_message(self, *_):
        pass


class ILinkWire(Wire):
    zhang, li = "zhang@im.wechat", "li@im.wechat"
    markup = '<a href="weixin://li">李四</a>'
    link = "https://login.invalid/q/1"

    def __enter__(self):
        self.delivered, self.sent, self.cursors = [], [], []
        self.token = "first-secret"
        self.delivered_files, self.uploads, self.gives_full_urls = [], {}, False
        self.next_sends, self.next_polls, self.scans = [], [], []
        self.next_places, self.next_uploads = [], []
        """Answers to give in place of the usual ones."""
        self.files, self.contexts, self.closed_windows = {}, {}, set()
        self.allowed_in_a_row, self.in_a_row, self.refusals = 10, {}, 0
        self.codes_shown, self.verify_code, self.verify_status = 0, None, "need_verifycode"
        self.frozen = False
        self._messages = []
        self._changed = threading.Condition()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.wire = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def account(self, folder):
        if not (state := AccountState(folder)).get("bot_id"):
            state.update(token="first-secret", bot_id="1@im.bot")
        return {"base_url": self.url, "cdn_url": f"{self.url}/c2c", "send_per_minute": 0}

    def wait_connected(self):
        polls = len(self.cursors)
        wait_until(lambda: len(self.cursors) > polls, 20)

    def say(self, sender, text, group=None, mention=None, id=None, **fields):
        return self.say_item(sender, {"type": 1, "text_item": {"text": text}}, id, **fields)

    def say_item(self, sender, item, id=None, **fields):
        id = id or 2**63 + len(self._messages)
        self.contexts[sender] = f"context-{len(self._messages)}"
        self.closed_windows.discard(sender)
        self.in_a_row[sender] = 0
        message = {"message_id": id, "from_user_id": sender, "message_type": 1, "item_list": [item]}
        self.put(
            message
            | {"create_time_ms": int(time.time() * 1000), "context_token": self.contexts[sender]}
            | fields
        )
        return id

    def say_file(self, sender, name, content, hex_key=True):
        return self.say_item(sender, self.file_item(name, content, hex_key))

    def file_item(self, name, content, hex_key=True):
        return {"type": 4, "file_item": {"file_name": name, "media": self.stored(content, hex_key)}}

    def picture_item(self, content):
        """Its key stands beside `media`."""
        media = {"encrypt_query_param": self.stored(content)["encrypt_query_param"]}
        return {"type": 2, "image_item": {"media": media, "aeskey": KEY.hex()}}

    def stored(self, content, hex_key=True):
        param, padding = f"a+/={len(self.files)}", 16 - len(content) % 16
        self.files[param] = _cipher(KEY).encryptor().update(content + bytes([padding] * padding))
        aes_key = base64.b64encode(KEY.hex().encode() if hex_key else KEY).decode()
        return {"encrypt_query_param": param, "aes_key": aes_key}

    def put(self, message):
        with self._changed:
            self._messages.append(message)
            self._changed.notify_all()

    def drop_link(self):
        self.next_polls.append(HANG_UP)
        wait_until(lambda: not self.next_polls)

    def refuse_credentials(self):
        self.token = "second-secret"

    def limit_next_send(self):
        self.next_sends.append(NOT_NOW)

    def confirmation(self, bot_id="1@im.bot"):
        return {"status": "confirmed", "bot_token": self.token, "ilink_bot_id": bot_id, "baseurl": self.url}

    def answer(self, call, request, headers):
        if self.frozen:
            time.sleep(2)
            return HANG_UP
        if call == "download":
            return self.files.get(request["encrypted_query_param"], 404)
        if headers["iLink-App-Id"] != "bot":
            return 400
        if call == "get_bot_qrcode":
            self.codes_shown += 1
            return {"qrcode": "code", "qrcode_img_content": self.link}
        if call == "get_qrcode_status":
            if self.verify_code != request.get("verify_code"):
                return {"status": self.verify_status}
            return self.scans.pop(0) if self.scans else {"status": "wait"}
        if (headers["AuthorizationType"], headers["Authorization"]) != (
            "ilink_bot_token",
            f"Bearer {self.token}",
        ):
            return {"errcode": -14, "errmsg": "session timeout"}
        if call == "getupdates":
            return self._updates(request["get_updates_buf"])
        if call == "getuploadurl":
            return self._place(request)
        if call == "sendmessage":
            return self._send(request["msg"])
        return {"ret": 0} if call in ("getconfig", "notifystart") else 404

    def _place(self, request):
        if self.next_places:
            return self.next_places.pop(0)
        self.uploads[param := f"u+/={len(self.uploads)}"] = request
        query = urlencode({"encrypted_query_param": param, "filekey": request["filekey"]})
        return (
            {"upload_full_url": f"{self.url}/elsewhere/upload?{query}"}
            if self.gives_full_urls
            else {"upload_param": param}
        )

    def take_upload(self, query, encrypted, headers):
        if self.next_uploads:
            return self.next_uploads.pop(0), {}
        announced = self.uploads[param := query["encrypted_query_param"]]
        if "Authorization" in headers or (query["filekey"], len(encrypted)) != (
            announced["filekey"],
            announced["filesize"],
        ):
            return 400, {}
        self.files[f"d{param}"] = encrypted
        return 200, {"x-encrypted-param": f"d{param}"}

    def _opened(self, user, item):
        """As the phone would, with nothing but the message. It must be what the upload announced."""
        is_picture = item["type"] == 2
        fields = item["image_item" if is_picture else "file_item"]
        param, key = (
            fields["media"]["encrypt_query_param"],
            base64.b64decode(fields["media"]["aes_key"]).decode(),
        )
        padded = _cipher(bytes.fromhex(key)).decryptor().update(self.files[param])
        content, announced = padded[: -padded[-1]], self.uploads[param[1:]]
        facts = {"rawsize": len(content), "rawfilemd5": hashlib.md5(content).hexdigest(), "aeskey": key}
        assert announced | facts | {"media_type": 1 if is_picture else 3, "to_user_id": user} == announced
        assert fields["mid_size"] == len(padded) if is_picture else fields["len"] == str(len(content))
        return DeliveredFile(user, fields.get("file_name", ""), content, is_picture)

    def _updates(self, cursor):
        self.cursors.append(cursor)
        if self.next_polls:
            return self.next_polls.pop(0)
        seen = int(cursor or 0)
        with self._changed:
            self._changed.wait_for(lambda: self._messages[seen:], 0.2)
            return {"msgs": self._messages[seen:], "get_updates_buf": str(len(self._messages))}

    def _send(self, message):
        user = message["to_user_id"]
        if self.next_sends:
            return self.next_sends.pop(0)
        is_open = user in self.contexts and user not in self.closed_windows and message.get("context_token")
        if not is_open or self.in_a_row[user] >= self.allowed_in_a_row:
            self.refusals += 1
            return NOT_NOW
        self.in_a_row[user] += 1
        self.sent.append(message)
        (item,) = message["item_list"]
        if item["type"] == 1:
            self.delivered.append(Delivered(user, item["text_item"]["text"], []))
        else:
            self.delivered_files.append(self._opened(user, item))
        return {"message_id": len(self.sent)}
