"""An MCP server of the 2024 protocol on stdio, without the SDK, so that it starts at once: `mcp_plain.py FOLDER`.

It notes its process ids and its environment in FOLDER. If FOLDER/broken exists it fails, quoting its key.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

FOLDER = Path(sys.argv[1])
ITEM = {"type": "object", "properties": {"item": {"type": "string"}}, "required": ["item"]}
TOOLS = [{"name": name, "inputSchema": ITEM} for name in ("count_stock", "take_stock")]


def result_of(method, params):
    if method == "initialize":
        about = {"name": "plain", "version": "1"}
        return {"protocolVersion": "2024-11-05", "capabilities": {"tools": {}}, "serverInfo": about}
    if method == "tools/list":
        return {"tools": TOOLS[1:]} if params.get("cursor") else {"tools": TOOLS[:1], "nextCursor": "2"}
    if method != "tools/call":
        return None
    item = params["arguments"]["item"]
    with (FOLDER / "calls.txt").open("a", encoding="utf-8") as file:
        print(params["name"].removesuffix("_stock"), item, file=file)
    print("asked for", item, file=sys.stderr, flush=True)
    if item == "死":
        os._exit(1)
    return {"content": [{"type": "text", "text": f"{item} 还有 42 个"}]}


if (FOLDER / "broken").exists():
    sys.exit(f"the key {os.environ.get('STOCK_PAT')} was refused")
if (FOLDER / "silent").exists():
    time.sleep(60)
helper = subprocess.Popen(
    [sys.executable, "-c", "import time; time.sleep(60)"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
)
(FOLDER / "env.json").write_text(json.dumps(dict(os.environ)))
(FOLDER / "pid").write_text(f"{os.getpid()} {helper.pid}")
print("A banner, which is no JSON.", flush=True)
for line in sys.stdin:
    request = json.loads(line)
    if "id" in request:
        result = result_of(request["method"], request.get("params") or {})
        body = {"result": result} if result else {"error": {"code": -32601, "message": "no such method"}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **body}), flush=True)
