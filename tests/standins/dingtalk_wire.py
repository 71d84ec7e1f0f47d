"""DingTalk's Stream gateway, session webhooks and both of its HTTP APIs, on loopback."""

import json
import socket
import threading
import time
import uuid
from collections import defaultdict
from contextlib import suppress
from email import message_from_bytes, policy

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.standins.web import WebServer
from tests.standins.wechat import wait_until
from tests.standins.wire import Delivered, DeliveredFile, Wire

CLIENT_ID, SECRET, BOT = "dingtest", "dingtalk-test-secret", "$:LWCP_v1:$bot"
TOPIC = "/v1.0/im/bot/messages/get"
WEBHOOK, UPLOAD = "/robot/sendBySession", "/media/upload"
TO_GROUP, TO_MEMBERS = "/v1.0/robot/groupMessages/send", "/v1.0/robot/oToMessages/batchSend"
LISTING, LOOK_UP = "/v1.0/im/sceneGroups/members/batchQuery", "/topapi/v2/user/get"


def refusal(code, status=400):
    return status, {"code": code, "message": "refused", "requestid": "1"}


class DingTalkWire(Wire):
    zhang, li, group = "manager1001", "0421002", "cidAsXSBLnA=="
    markup = "<@0421002> **粗**"

    def __init__(self):
        self.delivered, self.delivered_files, self.acknowledged = [], [], []
        self.names = {self.zhang: "张三", self.li: "李四"}
        self.listed = {}
        """The members of the groups that can be listed."""
        self.answers = defaultdict(list)
        """By path, what the next calls get in place of being carried out."""
        self.throttled, self.tokens, self.tickets = set(), set(), set()
        self.sessions, self.media = {}, {}
        self.webhook_life_s = 5400
        self.connection, self.logins, self.secret = None, 0, SECRET
        self.web = WebServer()

    def __enter__(self):
        routes = {
            "/v1.0/gateway/connections/open": self._open,
            "/v1.0/oauth2/accessToken": self._token,
            "/v1.0/robot/messageFiles/download": self._with_token(self._locate),
            "/file": lambda request: self.media[request.query["code"]],
            WEBHOOK: self._reply,
            TO_GROUP: self._with_token(self._to_group),
            TO_MEMBERS: self._with_token(self._to_members),
            LISTING: self._with_token(self._list),
            UPLOAD: self._with_token(self._upload),
            LOOK_UP: self._with_token(self._look_up),
        }
        self.web.routes = {path: self._unless_scripted(route) for path, route in routes.items()}
        self.web.__enter__()
        self._server = serve(self._serve, "127.0.0.1", 0, process_request=self._admit, close_timeout=0.2)
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        if self.connection:
            self.connection.close()
        self.web.__exit__()

    def account(self, folder):
        urls = {"api_url": self.web.url, "oapi_url": self.web.url}
        return {"client_id": CLIENT_ID, "client_secret": SECRET, **urls}

    def wait_connected(self):
        wait_until(lambda: self.connection, 20)

    def say(self, sender, text, group=None, mention=None, id=None):
        """Every mention is cut out of the text, which keeps the space that followed it."""
        text = (" " if group else "") + (text.replace("@李四", "") if mention else text)
        return self.post(sender, group, id, [mention] if mention else [], text={"content": text})

    def post(self, sender, group=None, id=None, mentions=(), **fields):
        id, session, now = id or f"msg{uuid.uuid4().hex}==", uuid.uuid4().hex, int(time.time() * 1000)
        self.sessions[session] = group or sender
        data = {
            "msgId": id,
            "msgtype": "text",
            "createAt": now,
            "conversationType": "2" if group else "1",
            "conversationId": group or f"cid{sender}",
            "chatbotUserId": BOT,
            "chatbotCorpId": "dingcorp",
            "senderCorpId": "dingcorp",
            "senderId": f"$:LWCP_v1:${sender}",
            "senderStaffId": sender,
            "senderNick": self.names.get(sender, "路人"),
            "robotCode": CLIENT_ID,
            "sessionWebhook": f"{self.web.url}{WEBHOOK}?session={session}",
            "sessionWebhookExpiredTime": now + self.webhook_life_s * 1000,
        }
        if group:
            others = [{"dingtalkId": f"$:LWCP_v1:${member}", "staffId": member} for member in mentions]
            data |= {"conversationTitle": "项目组", "isInAtList": True}
            data["atUsers"] = [{"dingtalkId": BOT}, *others]
        self.send_frame("CALLBACK", TOPIC, data | fields)
        return id

    def keep(self, content):
        """The download code of a member's file."""
        self.media[code := uuid.uuid4().hex] = content
        return code

    def send_frame(self, kind, topic, data):
        headers = {"topic": topic, "messageId": uuid.uuid4().hex, "contentType": "application/json"}
        frame = {"specVersion": "1.0", "type": kind, "headers": headers, "data": json.dumps(data)}
        self.connection.send(json.dumps(frame))
        return headers["messageId"]

    def calls(self, path):
        return [request for request in self.web.requests if request.path == path]

    def drop_link(self):
        connection, self.connection = self.connection, None
        connection.socket.shutdown(socket.SHUT_RDWR)

    def refuse_credentials(self):
        self.secret = "another"

    def limit_next_send(self):
        self.answers[WEBHOOK].append({"errcode": 130101, "errmsg": "send too fast"})

    def _unless_scripted(self, route):
        return lambda request: queue.pop(0) if (queue := self.answers[request.path]) else route(request)

    def _with_token(self, route):
        def checked(request):
            if not request.path.startswith("/v1.0/"):
                return route(request) if request.query["access_token"] in self.tokens else {"errcode": 40014}
            if request.headers["x-acs-dingtalk-access-token"] not in self.tokens:
                return refusal("InvalidAuthentication")
            if "/robot/" in request.path and request.json["robotCode"] != CLIENT_ID:
                return refusal("invalidParameter.robotCode.notExsit")
            return route(request)

        return checked

    def _open(self, request):
        if (request.json["clientId"], request.json["clientSecret"]) != (CLIENT_ID, self.secret):
            return refusal("authFailed", 401)
        assert request.json["subscriptions"] == [{"type": "CALLBACK", "topic": TOPIC}]
        self.tickets.add(ticket := str(uuid.uuid4()))
        return {
            "endpoint": f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}/connect",
            "ticket": ticket,
        }

    def _admit(self, connection, request):
        if (ticket := request.path.removeprefix("/connect?ticket=")) not in self.tickets:
            return connection.respond(401, "")
        self.tickets.remove(ticket)
        return None

    def _serve(self, connection):
        self.connection = connection
        self.logins += 1
        with suppress(ConnectionClosed):
            for raw in connection:
                self.acknowledged.append(json.loads(raw))

    def _token(self, request):
        if (request.json["appKey"], request.json["appSecret"]) != (CLIENT_ID, self.secret):
            return refusal("invalidClientIdOrSecret")
        self.tokens.add(token := uuid.uuid4().hex)
        return {"accessToken": token, "expireIn": 7200}

    def _reply(self, request):
        if not (chat := self.sessions.get(request.query["session"])):
            return {"errcode": 300001, "errmsg": "session 不存在"}
        at = request.json["at"]
        mentioned = ["all"] * at["isAtAll"] + at["atUserIds"] + at["atDingtalkIds"]
        self.delivered.append(Delivered(chat, request.json["text"]["content"], mentioned))
        return {"errcode": 0, "errmsg": "ok"}

    def _to_group(self, request):
        if len(request.json["msgParam"].encode()) > 15_000:
            return refusal("invalidParameter.msgParam.tooLong")
        self._deliver(request.json["openConversationId"], request.json)
        return {"processQueryKey": uuid.uuid4().hex}

    def _to_members(self, request):
        ids = request.json["userIds"]
        if len(ids) > 20:
            return refusal("invalidParameter.userIds.overMax")
        invalid = [member for member in ids if member not in self.names]
        throttled = [member for member in ids if member in self.throttled]
        for member in ids:
            if member not in invalid + throttled:
                self._deliver(member, request.json)
        return {"processQueryKey": "1", "invalidStaffIdList": invalid, "flowControlledStaffIdList": throttled}

    def _deliver(self, chat, body):
        content = json.loads(body["msgParam"])
        if body["msgKey"] == "sampleText":
            self.delivered.append(Delivered(chat, content["content"], []))
        elif body["msgKey"] == "sampleImageMsg":
            self.delivered_files.append(
                DeliveredFile(chat, "", self.media["image", content["photoURL"]], True)
            )
        else:
            assert (body["msgKey"], content["fileType"]) == ("sampleFile", content["fileName"].split(".")[-1])
            file = self.media["file", content["mediaId"]]
            self.delivered_files.append(DeliveredFile(chat, content["fileName"], file))

    def _upload(self, request):
        head = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
        form = {
            part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
            for part in message_from_bytes(head + request.body, policy=policy.HTTP).iter_parts()
        }
        self.media[form["type"].decode(), media_id := f"@{uuid.uuid4().hex}"] = form["media"]
        return {"errcode": 0, "media_id": media_id}

    def _locate(self, request):
        if (code := request.json["downloadCode"]) not in self.media:
            return refusal("invalidParameter.robotCode.downloadCode")
        return {"downloadUrl": f"{self.web.url}/file?code={code}"}

    def _list(self, request):
        if (members := self.listed.get(request.json["openConversationId"])) is None:
            return refusal("group.groupTemplate.notInstalled")
        start = int(request.json.get("nextToken", 0))
        end = start + request.json["maxResults"]
        return {"memberUserIds": members[start:end], "hasMore": end < len(members), "nextToken": str(end)}

    def _look_up(self, request):
        name = self.names.get(request.json["userid"])
        return {"errcode": 0, "result": {"name": name}} if name else {"errcode": 60121}
