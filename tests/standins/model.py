"""A scripted OpenAI-compatible server on loopback.

with ModelServer() as server:
    server.script(calls(("clock_query", {})), says("好的"))

A step is a `Reply`, or a callable that takes the request body and returns a step.
"""

import itertools
import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.standins.providers import LENIENT

_call_numbers = itertools.count(1)


@dataclass(frozen=True)
class Reply:
    status: int = 200
    body: object = b""
    headers: dict = field(default_factory=dict)
    stall: str = ""


def answers(message, finish_reason="stop"):
    """A completion around any assistant message. It reports 100 prompt and 10 completion tokens."""
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
    return raw({"id": "chatcmpl-1", "object": "chat.completion", "choices": [choice], "usage": usage})


def says(text, finish_reason="stop"):
    return answers({"content": text}, finish_reason)


def calls(*functions, text=None, finish_reason="tool_calls"):
    """Each function is (name, arguments). Arguments given as a string are sent as they are."""
    tool_calls = [
        {
            "id": f"call_{next(_call_numbers)}",
            "type": "function",
            "function": {"name": name, "arguments": args if isinstance(args, str) else json.dumps(args)},
        }
        for name, args in functions
    ]
    return answers({"content": text, "tool_calls": tool_calls}, finish_reason)


def error(status, body, headers=None):
    return Reply(status, body, headers or {})


def raw(body):
    """HTTP 200. Bytes and text are sent as they are, and anything else as JSON."""
    return Reply(body=body)


def hangs():
    """Says nothing until the server closes."""
    return Reply(stall="silence")


def blank_lines():
    """HTTP 200, and then blank lines for ever, as a busy DeepSeek sends."""
    return Reply(stall="blank lines")


class ModelServer:
    """`requests` holds the JSON bodies received, and `headers` their headers.

    `refusals` holds the complaints about requests that broke the protocol, or the rules of `provider`.
    """

    def __init__(self, provider=LENIENT):
        self._provider = provider
        self.refusals = []
        self.requests = []
        self.headers = []
        self._steps = deque()
        self._fallback = error(400, {"error": {"message": "the stand-in's script is empty"}})
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.model = self
        self.base_url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def script(self, *steps):
        with self._lock:
            self._steps.extend(steps)

    def always(self, step):
        self._fallback = step

    def _reply_to(self, body, headers):
        provider, thinking = self._provider, self._provider.thinks(body)
        with self._lock:
            self.headers.append(headers)
            self.requests.append(body)
            if problem := _history_problem(body["messages"]) or provider.complaint(body, thinking):
                self.refusals.append(problem)
                return error(400, {"error": {"message": problem, "type": "invalid_request_error"}})
            step = self._steps.popleft() if self._steps else self._fallback
        while callable(step):
            step = step(provider.seen_by_the_model(body))
        return _with_reasoning(step, provider.reasoning_field) if thinking else step


def _with_reasoning(reply, name):
    if not isinstance(reply.body, dict) or "choices" not in reply.body:
        return reply
    choices = [choice | {"message": choice["message"] | {name: "想一想"}} for choice in reply.body["choices"]]
    return replace(reply, body=reply.body | {"choices": choices})


def _history_problem(messages):
    unanswered = []
    for message in messages:
        if message["role"] == "tool":
            if message.get("tool_call_id") not in unanswered:
                return "a tool message must answer a call of the assistant message before it"
            unanswered.remove(message["tool_call_id"])
        elif unanswered:
            break
        else:
            tool_calls = message.get("tool_calls") or []
            unanswered = [call.get("id") for call in tool_calls]
            if not all(unanswered) or len(set(unanswered)) < len(unanswered):
                return "each call needs an id of its own"
            if not all(isinstance(call["function"]["arguments"], str) for call in tool_calls):
                return "arguments must be a string"
    return "each call must be followed by a tool message" if unanswered else None


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server.model
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.endswith("/v1/chat/completions"):
            reply = model._reply_to(body, self.headers)
        else:
            reply = error(404, "404 page not found")
        if reply.stall == "silence":
            model._closing.wait()
            return
        with suppress(ConnectionError):
            self._send(reply, model._closing)

    def _send(self, reply, closing):
        payload = reply.body if isinstance(reply.body, bytes | str) else json.dumps(reply.body)
        payload = payload.encode() if isinstance(payload, str) else payload
        headers = {"Content-Type": "text/html" if payload.startswith(b"<") else "application/json"}
        if not reply.stall:
            headers["Content-Length"] = str(len(payload))
        self.send_response(reply.status)
        for name, value in (headers | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)
        while reply.stall and not closing.wait(0.05):
            self.wfile.write(b"\n")

    def log_message(self, *_):
        pass
