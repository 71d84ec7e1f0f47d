"""The dashboard in the real daemon."""

import http.client
import socket
from contextlib import closing

import httpx

from tests.daemon import DaemonProcess, run_robot, wechat_settings
from tests.dashboard.conftest import TOKEN
from tests.standins.wechat import WeChatServer, wait_until


def test_the_daemon_serves_it_and_says_when_the_port_is_taken(tmp_path):
    with WeChatServer() as server:
        with socket.create_server(("127.0.0.1", 0)) as taken:
            listen = f"127.0.0.1:{taken.getsockname()[1]}"
            settings = wechat_settings(server, dashboard={"listen": listen, "token": TOKEN})
            daemon = DaemonProcess(tmp_path, settings)
            refused = run_robot(tmp_path, "run")
        assert refused.returncode == 2
        assert f"the dashboard cannot listen on {listen}" in refused.stderr
        assert "Traceback" not in refused.stderr

        with daemon, httpx.Client(base_url=f"http://{listen}", trust_env=False) as web:
            daemon.wait_for_output("The dashboard is at")
            wait_until(lambda: web.get("/healthz").status_code == 200, 10)
            assert web.get("/metrics").status_code == 401
            web.headers["Authorization"] = f"Bearer {TOKEN}"
            assert "运行正常" in web.get("/").text
            assert "先选一本" in web.get("/ledger").text
            assert "dingning_scheduler_up 1.0" in web.get("/metrics").text
            huge = http.client.HTTPConnection(listen)
            sent = {"Content-Length": str(110 * 2**20), "Referer": f"http://{listen}/ledger?month=2026-01"}
            huge.request("POST", "/ledger/upload", headers=sent)
            with closing(huge), huge.getresponse() as refusal:
                page = refusal.read().decode()
            assert (refusal.status, "最多 50 MB" in page, '"/ledger?month=2026-01"' in page) == (
                413,
                True,
                True,
            )
            assert daemon.stop() == 0
