"""The stand-in is only worth trusting if wcferry's own client, unmodified, takes it for the real server."""

import json
import subprocess
import sys

from tests.platforms.wechat_bot import MEMBERS, ROOM
from tests.standins.wechat import Sent

# In a process of its own, which the client may end with os._exit.
CLIENT = """
import json, sys
from wcferry import Wcf

client = Wcf(host="127.0.0.1", port=int(sys.argv[1]))
client.enable_receiving_msg()
message = client.msgQ.get(timeout=20)
name = client.get_alias_in_chatroom(message.sender, message.roomid)
print(json.dumps({
    "self": client.self_wxid,
    "message": [message.id, message.content, message.from_group(), message.is_at(client.self_wxid)],
    "members": client.get_chatroom_members(message.roomid),
    "sent": client.send_text(f"@{name} ok", message.roomid, message.sender),
    "empty": client.send_text("", message.roomid),
}))
client.cleanup()
"""


def test_the_stock_client_talks_to_the_stand_in(server):
    with subprocess.Popen([sys.executable, "-c", CLIENT, str(server.port)], stdout=subprocess.PIPE) as client:
        try:
            server.say("wxid_wang", "@叮咛\u2005帮助", ROOM, at=["wxid_bot"], id=2**63)
            output, _ = client.communicate(timeout=30)
        finally:
            client.kill()

    assert json.loads(output) == {
        "self": "wxid_bot",
        "message": [2**63, "@叮咛\u2005帮助", True, True],
        "members": MEMBERS | {"wxid_bot": "叮咛", "wxid_wang": "老王 (财务)"},
        "sent": 0,
        "empty": -1,
    }
    assert server.sent == [Sent(ROOM, "@老王 (财务) ok", "wxid_wang")]
    assert server.funcs[-2:] == ["FUNC_DISABLE_RECV_TXT", "FUNC_SHUTDOWN"]
