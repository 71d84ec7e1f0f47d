"""A stand-in for an agent-wechat server on loopback, with one account.

Like the real one, it keeps its event log and its receipts while it is stopped.
"""

import itertools
import json
import sys
import threading
import time
from datetime import UTC, datetime
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.standins.wechat import Sent, wait_until
from tests.standins.wire import DeliveredFile

EVERYONE = "notify@all"


class Refusal(Exception):
    """With an HTTP status and the server's code."""


class _Server(ThreadingHTTPServer):
    def handle_error(self, *arguments):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(*arguments)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        owner, url = self.server.owner, urlsplit(self.path)
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if not owner.running or len(body) < length:
            raise ConnectionAbortedError
        route = [self.command, *map(unquote, url.path.split("/")[1:])]
        try:
            status, answer = 200, owner.answer(route, dict(parse_qsl(url.query)), self.headers, body)
        except Refusal as refusal:
            status, answer = refusal.args[0], {"error": {"code": refusal.args[1]}}
        if not owner.running:
            raise ConnectionAbortedError
        content = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class AgentWeChatServer:
    self_id, self_name = "wxid_bot", "叮咛"

    def __init__(self):
        self.token, self.server_id, self.scopes = "stand-in-token", "first", {"read", "send", "media"}
        self.running = self.logged_in = self.may_mention_all = True
        self.sent, self.sent_files, self.receipts = [], [], {}
        self.contacts, self.unsaved_groups, self.refused_reads = {}, set(), {}
        self.next_sends = []
        """In place of acceptance: a `Refusal`, or the state and the error code that the receipt will show."""
        self.before_admitting = self.before_answering = lambda: None
        self.polls = self.found_again = 0
        self._groups, self._messages, self._copies, self._sources, self._by_id = {}, {}, {}, {}, {}
        self._events, self._dropped, self._delays = [], 0, []
        self._ids, self._lock = itertools.count(2**63), threading.RLock()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._http.shutdown()
        self._http.server_close()

    @property
    def entry(self):
        """The keys of an `accounts` entry that reach it."""
        return {"platform": "agent-wechat", "url": self.url, "account": "main", "token": "stand-in-token"}

    def stop(self):
        self.running = False

    def start(self):
        self.running = True

    def wait_for_subscriber(self, timeout=20):
        wait_until(lambda: self.polls, timeout)

    def delay_next_ack(self, seconds):
        self._delays.append(seconds)

    def add_group(self, room, title, members, aliases=None):
        self._groups[room] = title, {self.self_id: self.self_name, **members}, aliases or {}
        self.contacts |= {key: {"nickname": name} for key, name in members.items()}
        self.emit("group.updated", groupId=room)

    def emit(self, kind, **data):
        with self._lock:
            event = {"cursor": str(len(self._events) + 1), "kind": kind, "data": data}
            self._events.append(event | {"createdAt": datetime.now(UTC).isoformat()})

    def drop_events(self):
        """As the real log does with all but its newest 10,000."""
        self._dropped = len(self._events)

    def say(self, sender, text, room=None, at=(), id=None, ts=None, origin="live", copies=(), **fields):
        """It gives WeChat's id of the message. `copies` are the fields of each attachment, with `content`."""
        server_id = str(id or next(self._ids))
        local_id, thread = f"shard/{server_id}", room or sender
        named = [member for member in at if member != EVERYONE]
        message = self._messages[local_id] = {
            "id": local_id,
            "serverId": server_id,
            "threadId": thread,
            "senderId": sender,
            "direction": "incoming",
            "type": 1,
            "appMessageType": None,
            "body": text,
            "quote": None,
            "createdAt": datetime.fromtimestamp(int(ts or time.time()), UTC).isoformat(),
            "mentions": {
                "state": "known",
                "userIds": named,
                "self": self.self_id in at,
                "all": EVERYONE in at,
            },
        } | fields
        for number, copy in enumerate(copies):
            usual = {
                "id": f"{local_id}#{number}",
                "messageId": local_id,
                "state": "pending",
                "filename": None,
            }
            self._copies[usual["id"]] = usual | copy
        data = {
            "messageId": local_id,
            "threadId": thread,
            "direction": message["direction"],
            "origin": origin,
        }
        self.emit("message.committed", **data)
        return server_id

    def recall(self, server_id):
        message = self._messages[f"shard/{server_id}"]
        message |= {"body": "[Message recalled]", "recall": {"observedAt": datetime.now(UTC).isoformat()}}
        self.emit("message.recalled", threadId=message["threadId"], serverId=server_id)

    def answer(self, route, query, headers, body):
        if headers["Authorization"] != f"Bearer {self.token}":
            raise Refusal(401, "unauthorized")
        match route:
            case ["GET", "v1", "status"]:
                return {"serverId": self.server_id, "version": {"apiVersion": 1, "version": "3.0.0-beta.3"}}
            case [method, "v1", "accounts", "main", *path]:
                if {"sends", "uploads"} & set(path):
                    scope, serve = "send", self._send_route
                elif {"media", "media-transfers", "jobs"} & set(path):
                    scope, serve = "media", self._media_route
                else:
                    scope, serve = "read", self._read_route
                if scope not in self.scopes:
                    raise Refusal(403, "forbidden")
                if (answer := serve([method, *path], query, headers, body)) is not None:
                    return answer
        raise Refusal(404, "not_found")

    def _read_route(self, route, query, *_):
        if not 1 <= (limit := int(query.get("limit", 50))) <= 200:
            raise Refusal(400, "invalid_request")
        match route:
            case ["GET"]:
                state = {"authenticated": self.logged_in, "ownUsername": self.self_id}
                return state | {"id": "main", "connection": "online" if self.logged_in else "disconnected"}
            case ["GET", "events"]:
                if (after := int(query["after"])) < self._dropped:
                    raise Refusal(410, "event_cursor_expired")
                items = self._events[after : after + limit]
                self.polls += limit > 1
                return {"items": items, "nextCursor": str(after + len(items))}
            case ["GET", "messages", key]:
                if self.refused_reads.get(key):
                    raise self.refused_reads[key].pop()
                return self._messages.get(key)
            case ["GET", "contacts", key]:
                return self.contacts.get(key)
            case ["GET", "groups", room] if room in self._groups:
                return {"id": room, "name": self._groups[room][0], "displayName": "a private remark"}
            case ["GET", "groups", room, "members"] if room in self._groups:
                return self._members(room, int(query.get("cursor", 0)), limit)
            case ["POST", "groups", room, "members", "refresh"]:
                return {"id": room, "state": "queued"}
            case ["GET", "operations", room]:
                self.unsaved_groups.discard(room)
                return {"id": room, "state": "succeeded"}

    def _members(self, room, start, limit):
        if room in self.unsaved_groups:
            raise Refusal(404, "media_not_cached")
        _, members, aliases = self._groups[room]
        items = [{"id": "wxid_gone", "deleted": True, "version": "1"}] + [
            {
                "username": key,
                "nickname": name,
                "roomDisplayName": aliases.get(key),
                "displayName": "a remark",
            }
            for key, name in members.items()
        ]
        end = start + limit
        return {"items": items[start:end], "nextCursor": str(end) if items[end:] else None}

    def _media_route(self, route, query, _, body):
        match route:
            case ["GET", "messages", key, "media"]:
                copies = [copy for copy in self._copies.values() if copy["messageId"] == key]
                return {"items": [{k: v for k, v in c.items() if not isinstance(v, bytes)} for c in copies]}
            case ["POST", "messages", key, "media-transfers"] if json.loads(body)["messageId"] == key:
                return {"id": key, "state": "queued"}
            case ["GET", "jobs", key]:
                waiting = [
                    c for c in self._copies.values() if (c["messageId"], c["state"]) == (key, "pending")
                ]
                for copy in waiting:
                    copy["state"] = "available"
                return {"id": key, "state": "available" if waiting else "expired"}
            case ["GET", "media", key, "content"] if self._copies[key]["state"] == "available":
                return self._copies[key]["still" if query.get("representation") == "preview" else "content"]

    def _send_route(self, route, query, headers, body):
        match route:
            case ["POST", "uploads"]:
                form = f"Content-Type: {headers['Content-Type']}\r\n\r\n".encode() + body
                [part] = message_from_bytes(form, policy=policy.HTTP).iter_parts()
                self._sources[key := str(next(self._ids))] = (
                    part.get_filename(),
                    part.get_payload(decode=True),
                )
                return {"id": key}
            case ["POST", "sends"]:
                self.before_admitting()
                with self._lock:
                    receipt = self._admit(headers["Idempotency-Key"], json.loads(body))
                self.before_answering()
                time.sleep(self._delays.pop() if self._delays else 0)
                return receipt
            case ["GET", "sends", "by-idempotency-key"] if query["key"] in self.receipts:
                self.found_again += 1
                return self.receipts[query["key"]][1]
            case ["GET", "sends", key]:
                return self._by_id.get(key)
            case ["POST", "sends", key, "cancel"]:
                if self._by_id[key]["state"] == "queued":
                    self._by_id[key]["state"] = "cancelled"
                return self._by_id[key]

    def _admit(self, key, request):
        if key in self.receipts:
            if self.receipts[key][0] != request:
                raise Refusal(409, "idempotency_conflict")
            return self.receipts[key][1]
        if not key or request.keys() - {"threadId", "text", "mentions", "kind", "sourceId"}:
            raise Refusal(400, "invalid_request")
        room, names = request["threadId"], self._mentioned(request)
        fate = self.next_sends.pop(0) if self.next_sends else ("accepted", None)
        if isinstance(fate, Refusal):
            raise fate
        if fate[0] == "accepted" and "sourceId" in request:
            source = self._sources[request["sourceId"]]
            self.sent_files.append(DeliveredFile(room, *source, request["kind"] == "image"))
        elif fate[0] == "accepted":
            text = "".join(f"@{name}\u2005" for name in names.values()) + request["text"]
            self.sent.append(Sent(room, text, ",".join(names)))
            self.say(self.self_id, text, room, origin="local_send", direction="outgoing")
        receipt = {"id": str(next(self._ids)), "state": fate[0], "errorCode": fate[1]}
        self.receipts[key], self._by_id[receipt["id"]] = (request, receipt), receipt
        return receipt | {"state": "queued", "errorCode": None}

    def _mentioned(self, request):
        if not (mentions := request.get("mentions")):
            return {}
        if request["threadId"] not in self._groups:
            raise Refusal(400, "mentions_require_group")
        ids, (_, members, aliases) = mentions.get("userIds", []), self._groups[request["threadId"]]
        if bool(ids) == mentions.get("all", False) or len(set(ids)) < len(ids) or len(ids) > 128:
            raise Refusal(400, "invalid_mentions")
        if not ids and not self.may_mention_all:
            raise Refusal(403, "mention_all_forbidden")
        if set(ids) - members.keys():
            raise Refusal(409, "mention_member_unavailable")
        return {key: aliases.get(key) or members[key] for key in ids} or {EVERYONE: "all"}
