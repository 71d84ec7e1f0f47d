"""What the stand-in WeChat keeps: its `MSG` databases, and the files that it downloads."""

import hashlib
import re
import sqlite3
import tempfile
import threading
from pathlib import Path
from xml.sax.saxutils import escape

from lz4.block import compress

_SCHEMA = """
CREATE TABLE MSG (localId INTEGER PRIMARY KEY AUTOINCREMENT, TalkerId INT, MsgSvrID INT, Type INT, SubType INT,
    IsSender INT, CreateTime INT, Sequence INT, StrTalker TEXT, StrContent TEXT, CompressContent BLOB,
    BytesExtra BLOB);
CREATE TABLE Name2ID (UsrName TEXT PRIMARY KEY);
CREATE INDEX MsgTalkerIdSeqIndex ON MSG (talkerId, sequence DESC);
CREATE INDEX SvrIdIndex ON MSG (MsgSvrID);
"""


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _field(number, data):
    return bytes([number << 3 | 2]) + _varint(len(data)) + data


class Disk:
    def __init__(self, self_id):
        self._folder = tempfile.TemporaryDirectory()
        self.home = Path(self._folder.name) / "WeChat Files"
        self.storage = f"{self_id}/FileStorage"
        self.lock = threading.Lock()
        self.databases = {}
        self.downloads_files = True
        """WeChat's setting to download files by itself. A picture always waits to be asked for."""
        self.stalled = False
        """Whether a download stops halfway, until `finish`."""
        self._messages, self._remote, self._voices, self._begun = {}, {}, {}, {}
        self.begin_database()

    def close(self):
        for database in self.databases.values():
            database.close()
        self._folder.cleanup()

    def begin_database(self):
        self.newest = sqlite3.connect(":memory:", check_same_thread=False)
        self.newest.executescript(_SCHEMA)
        self.databases[f"MSG{len(self.databases)}.db"] = self.newest

    def store(self, message, path):
        self._messages[message.id] = message
        properties = {
            1: message.sender if message.is_group else "",
            7: message.xml,
            4: path.replace("/", "\\"),
        }
        extra = _field(1, b"\x08\x10\x10\x00") + b"".join(
            _field(3, bytes([8, key]) + _field(2, text.encode())) for key, text in properties.items() if text
        )
        is_app = message.type & 0xFFFF == 49
        subtype = re.search(r"<type>(\d{1,4})</type>", message.content) if is_app else None
        row = {
            "MsgSvrID": int.from_bytes(message.id.to_bytes(8, "big"), "big", signed=True),
            "Type": message.type & 0xFFFF,
            "SubType": int(subtype[1]) if subtype else 0,
            "IsSender": message.is_self,
            "CreateTime": message.ts,
            "StrTalker": message.roomid,
            "StrContent": "" if subtype else message.content,
            "CompressContent": compress(message.content.encode() + b"\0", store_size=False)
            if subtype
            else None,
            "BytesExtra": extra,
        }
        with self.lock:
            self.newest.execute("INSERT OR IGNORE INTO Name2ID VALUES (?)", (message.roomid,))
            self.newest.execute(
                f"INSERT INTO MSG (TalkerId, Sequence, {', '.join(row)}) VALUES ("
                "(SELECT rowid FROM Name2ID WHERE UsrName = :StrTalker),"
                ":CreateTime * 1000 + (SELECT count(*) FROM MSG WHERE CreateTime = :CreateTime),"
                f":{', :'.join(row)})",
                row,
            )

    def receive(self, id, kind, content, name):
        """The type, the XML and the path of the message that brings this."""
        if kind == "voice":
            self._voices[id] = content
            return 34, '<msg><voicemsg voiceformat="4" /></msg>', ""
        if kind == "picture":
            self._remote[id] = bytes(byte ^ 0x5A for byte in content)
            return 3, "<msg><img /></msg>", f"{self.storage}/MsgAttach/Image/{id}.dat"
        self._remote[id], path = content, f"{self.storage}/File/{name}"
        if self.downloads_files:
            self.download(id, self.home / path)
        xml = (
            f"<msg><appmsg><title>{escape(name)}</title><type>6</type><appattach><totallen>{len(content)}"
            f"</totallen></appattach><md5>{hashlib.md5(content).hexdigest()}</md5></appmsg></msg>"
        )
        return 49, xml, path

    def quoting(self, id, text):
        quoted = self._messages[id]
        return (
            f"<msg><appmsg><title>{escape(text)}</title><type>57</type><refermsg><type>{quoted.type}</type>"
            f"<svrid>{id}</svrid><fromusr>{quoted.roomid}</fromusr><chatusr>{quoted.sender}</chatusr>"
            f"<content>{escape(quoted.content)}</content></refermsg></appmsg></msg>"
        )

    def download(self, id, path):
        path = Path(path)
        if id not in self._remote:
            return -1
        if not path.exists() and path.resolve().is_relative_to(self.home.resolve()):
            content = self._begun[path] = self._remote[id]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content[: len(content) // 2] if self.stalled else content)
        return 0

    def finish(self):
        for path, content in self._begun.items():
            path.write_bytes(content)

    def write_voice(self, id, folder):
        if id not in self._voices:
            return ""
        path = Path(folder) / f"{id}.mp3"
        path.write_bytes(self._voices[id])
        return path.as_posix()
