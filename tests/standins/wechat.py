"""A WeChatFerry server on loopback, which behaves as the real one's source says it does."""

import itertools
import random
import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pynng

from platforms.wechat.protocol import wcf
from tests.standins.wechat_disk import Disk

_SQL_TYPES = {int: 1, float: 2, str: 3, bytes: 4, type(None): 5}


class Sent(NamedTuple):
    receiver: str
    text: str
    aters: str


class SentFile(NamedTuple):
    receiver: str
    name: str
    content: bytes
    as_picture: bool


def wait_until(condition, timeout=10):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still not so after {timeout} s")
        time.sleep(0.005)
    return result


class WeChatServer:
    def __init__(self, self_id="wxid_bot", self_name="叮咛"):
        self.self_id = self_id
        self.self_name = self_name
        self.port = None
        self.logged_in = True
        self.sent = []
        """What reached a chat. A send while logged out is acknowledged, but goes nowhere."""
        self.sent_files = []
        self.disk = Disk(self_id)
        self.funcs = []
        """The name of every func received, such as "FUNC_SEND_TXT"."""
        self.push_port_delay = 0
        self.freed_memory = None
        """Bytes that have overwritten the id by the time FUNC_GET_SELF_WXID's answer is encoded."""
        self.has_user_info = True
        self._ids = itertools.count(time.time_ns())
        self._ack_delays = []
        self._ack_frames = []
        self._answer_delays = {}
        self._commands = self._pushes = self._subscriber = None
        self._receiving = False
        self._push_lock = threading.Lock()
        self._db_lock = threading.Lock()
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.executescript(
            "CREATE TABLE Contact (UserName TEXT PRIMARY KEY, NickName TEXT);"
            "CREATE TABLE ChatRoom (ChatRoomName TEXT PRIMARY KEY, RoomData BLOB);"
        )
        self.add_contact(self_id, self_name)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._db.close()
        self.disk.close()

    def start(self):
        self._commands = self._listen(self.port) if self.port else self._claim_ports()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._serve, args=(self._commands,), daemon=True)
        self._thread.start()

    def stop(self):
        if self._commands:
            self._stopped.set()
            # NNG aborts the process if a call begins while its socket is closing.
            self._thread.join()
            self._commands.close()
            self._commands = None
            self._disable()

    def restart(self):
        self.stop()
        self.start()

    def add_contact(self, member_id, nickname):
        with self._db_lock:
            self._db.execute("REPLACE INTO Contact VALUES (?, ?)", (member_id, nickname))

    def add_group(self, room_id, title, members, aliases=None):
        """Create or replace a group of `{id: nickname}` and the bot. `aliases` are names within the group."""
        for member_id, name in {room_id: title, **members}.items():
            self.add_contact(member_id, name)
        room = wcf.RoomData()
        for member_id in dict.fromkeys([self.self_id, *members]):
            room.members.add(wxid=member_id, name=(aliases or {}).get(member_id, ""))
        with self._db_lock:
            self._db.execute("REPLACE INTO ChatRoom VALUES (?, ?)", (room_id, room.SerializeToString()))

    def say(self, sender, text, group=None, at=(), id=None, ts=None, type=1, xml=None, path="", live=True):
        """Store a message, push it if `live`, and return its id.

        `text` goes as it is, so it holds the `@name` of each of `at`. `path` is within WeChat's own folder.
        """
        at_list = f"\n\t<atuserlist><![CDATA[,{','.join(at)}]]></atuserlist>" if at else ""
        message = wcf.WxMsg(
            is_self=sender == self.self_id,
            is_group=group is not None,
            id=next(self._ids) if id is None else id,
            type=type,
            ts=int(time.time() if ts is None else ts),
            roomid=group or sender,
            sender=sender,
            content=text,
            xml=f"<msgsource>{at_list}\n\t<silence>0</silence>\n</msgsource>\n" if xml is None else xml,
            extra=(self.disk.home / path).as_posix() if path else "",
        )
        self.disk.store(message, path)
        if live:
            self.push_raw(wcf.Response(func=wcf.FUNC_ENABLE_RECV_TXT, wxmsg=message).SerializeToString())
        return message.id

    def share(self, sender, kind, content, name="", group=None, **more):
        """Send a "picture", a "voice" message or a "file", and return its id."""
        id = next(self._ids)
        type, xml, path = self.disk.receive(id, kind, content, name)
        return self.say(sender, xml, group, id=id, type=type, path=path, **more)

    def quote(self, sender, text, quoted_id, group=None, **more):
        return self.say(sender, self.disk.quoting(quoted_id, text), group, type=49, **more)

    def push_raw(self, frame):
        while True:
            pushes = self.wait_for_subscriber()
            with self._push_lock:
                if pushes is self._pushes:
                    return pushes.send(frame)

    def wait_for_subscriber(self, timeout=20):
        """Wait until the client that is connected now has enabled receiving and dialled the push port."""

        def ready():
            commands, pushes = self._commands, self._pushes
            subscribed = commands and self._subscriber in [pipe.id for pipe in commands.pipes]
            return subscribed and pushes and pushes.pipes and pushes

        return wait_until(ready, timeout)

    def wait_for(self, wanted, timeout=10):
        """For a count, wait for that many sends and return all. For a predicate, the first it accepts."""
        try:
            if callable(wanted):
                return wait_until(lambda: next(filter(wanted, self.sent), None), timeout)
            wait_until(lambda: len(self.sent) >= wanted, timeout)
        except TimeoutError as error:
            raise TimeoutError(f"{error}; sent so far: {self.sent}") from None
        return list(self.sent)

    def delay_next_ack(self, seconds):
        """Deliver the next send at once, and answer nothing at all for this long."""
        self._ack_delays.append(seconds)

    def replace_next_ack(self, frame):
        """Deliver nothing for the next send, and answer with these bytes, or not at all for None."""
        self._ack_frames.append(frame)

    def delay_next_answer(self, func, seconds):
        """Answer nothing at all for this long after the next request of a func, such as "FUNC_IS_LOGIN"."""
        self._answer_delays[func] = seconds

    def _listen(self, port):
        socket = pynng.Pair1(send_timeout=5000)
        try:
            socket.listen(f"tcp://127.0.0.1:{port}")
        except pynng.NNGException:
            socket.close()
            raise
        return socket

    def _claim_ports(self):
        while True:
            # Below the ephemeral range, so that no outgoing connection takes a port during a restart.
            self.port = random.SystemRandom().randrange(12000, 32000, 2)
            with suppress(pynng.AddressInUse, pynng.PermissionDenied):
                self._listen(self.port + 1).close()
                return self._listen(self.port)

    def _serve(self, socket):
        socket.recv_timeout, socket.send_timeout = 20, 1000
        while not self._stopped.is_set():
            with suppress(pynng.Timeout):
                received = socket.recv_msg()
                request = wcf.Request.FromString(received.bytes)
                func = wcf.Functions.Name(request.func)
                delay = self._answer_delays.pop(func, 0)
                self.funcs.append(func)
                frame = self._answer(request)
                self._stopped.wait(delay)
                if request.func == wcf.FUNC_ENABLE_RECV_TXT and received.pipe:
                    self._subscriber = received.pipe.id
                if frame is not None and not self._stopped.is_set():
                    socket.send(frame)

    def _answer(self, request):
        match request.func:
            case wcf.FUNC_IS_LOGIN:
                fields = {"status": int(self.logged_in)}
            case wcf.FUNC_GET_USER_INFO if self.has_user_info:
                wxid = self.self_id if self.logged_in else ""
                fields = {"ui": wcf.UserInfo(wxid=wxid, name=self.self_name, home=self.disk.home.as_posix())}
            case wcf.FUNC_GET_SELF_WXID if self.freed_memory:
                return self._from_freed_memory(request.func)
            case wcf.FUNC_GET_SELF_WXID:
                fields = {"str": self.self_id if self.logged_in else ""}
            case wcf.FUNC_SEND_TXT if self._ack_frames:
                return self._ack_frames.pop(0)
            case wcf.FUNC_SEND_TXT:
                fields = {"status": self._send(request.txt)}
            case wcf.FUNC_ENABLE_RECV_TXT:
                fields = {"status": self._enable()}
            case wcf.FUNC_DISABLE_RECV_TXT:
                fields = {"status": self._disable()}
            case wcf.FUNC_SEND_IMG | wcf.FUNC_SEND_FILE:
                fields = {"status": self._send_file(request.file, request.func == wcf.FUNC_SEND_IMG)}
            case wcf.FUNC_DOWNLOAD_ATTACH:
                fields = {"status": self.disk.download(request.att.id, request.att.extra)}
            case wcf.FUNC_GET_AUDIO_MSG:
                path = self.disk.write_voice(request.am.id, request.am.dir)
                if path and self.freed_memory:
                    return self._from_freed_memory(request.func)
                fields = {"str": path}
            case wcf.FUNC_GET_DB_NAMES:
                fields = {
                    "dbs": wcf.DbNames(names=sorted(["MicroMsg.db", "MediaMSG0.db", *self.disk.databases]))
                }
            case wcf.FUNC_EXEC_DB_QUERY:
                fields = {"rows": self._query(request.query.db, request.query.sql)}
            case wcf.FUNC_SHUTDOWN:
                fields = {"status": 0}
            case _:
                return b""
        return wcf.Response(func=request.func, **fields).SerializeToString()

    def _from_freed_memory(self, func):
        blank = b"?" * len(self.freed_memory)
        return wcf.Response(func=func, str=blank).SerializeToString().replace(blank, self.freed_memory)

    def _send_file(self, file, as_picture):
        """A path that WeChat does not have is acknowledged too."""
        path = Path(file.path)
        if self.logged_in and path.is_absolute() and path.is_file():
            self.sent_files.append(SentFile(file.receiver, path.name, path.read_bytes(), as_picture))
        return 0

    def _send(self, text):
        if not text.msg or not text.receiver:
            return -1
        delay = self._ack_delays.pop(0) if self._ack_delays else 0
        if self.logged_in:
            self.sent.append(Sent(text.receiver, text.msg, text.aters))
        self._stopped.wait(delay)
        return 0

    def _enable(self):
        if self._receiving:
            return 1
        self._receiving = True
        self._opener = threading.Timer(self.push_port_delay, self._open_push_port)
        self._opener.start()
        if not self.push_port_delay:
            self._opener.join()
        return 0

    def _open_push_port(self):
        self._pushes = self._listen(self.port + 1)

    def _disable(self):
        if not self._receiving:
            return 1
        self._opener.cancel()
        self._opener.join()
        with self._push_lock:
            pushes, self._pushes, self._subscriber, self._receiving = self._pushes, None, None, False
            if pushes:
                pushes.close()
        return 0

    def _query(self, database, sql):
        rows = wcf.DbRows()
        with self._db_lock, self.disk.lock, suppress(sqlite3.Error):
            cursor = self.disk.databases.get(database, self._db).execute(sql.partition("\0")[0])
            for values in cursor:
                row = rows.rows.add()
                for (column, *_), value in zip(cursor.description, values, strict=True):
                    content = value if isinstance(value, bytes | None) else str(value).encode()
                    row.fields.add(type=_SQL_TYPES[type(value)], column=column, content=content)
        return rows
