"""`setup`: the first run, led through in a browser. The bot then goes on running in this process."""

import os
import sys
import threading
import time
import webbrowser
from argparse import Namespace
from contextlib import closing

from waitress.server import create_server

from runtime.commands.run import TICK_S, stop_signals
from runtime.data_folder import sole_daemon
from runtime.settings import Settings
from runtime.settings_file import DEFAULT_FILE
from runtime.setup.app import create_app
from runtime.setup.door import Door
from runtime.setup.wizard import Wizard

_INVITATION = """\
请在浏览器里打开这个链接，它只能用一次：

  {link}

如果是用 SSH 登录的这台机器，先在自己的电脑上运行：ssh -N -L {port}:127.0.0.1:{port} 用户名@这台机器
请不要关掉这个窗口：设置好以后，叮咛就在这里运行。按 Ctrl-C 退出。"""


def run(options: Namespace, settings: Settings) -> None:
    signals, door = stop_signals(), Door()
    wizard = Wizard(settings, options.config or DEFAULT_FILE, options.data_dir)
    with sole_daemon(options.data_dir, "\n叮咛已经在运行了。请先关掉它，再运行 setup。"), closing(wizard):
        server = create_server(create_app(wizard, door), host="127.0.0.1", port=0, ident="")
        threading.Thread(target=server.run, name="setup", daemon=True).start()
        port = server.effective_port  # type: ignore[union-attr]
        link = f"http://127.0.0.1:{port}/?key={door.key}"
        print(_INVITATION.format(link=link, port=port), flush=True)
        if not options.no_browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=(link,), name="browser", daemon=True).start()
        while not signals:
            wizard.tend()
            time.sleep(TICK_S)


def _has_desktop() -> bool:
    """Otherwise a text browser, or one on a screen that nobody is at, would use the link up."""
    if "SSH_CONNECTION" in os.environ:
        return False
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
