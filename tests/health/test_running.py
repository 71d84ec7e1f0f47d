import socket
import time

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.daemon import DaemonProcess, run_robot, wechat_settings
from tests.standins.web import WebServer
from tests.standins.wechat import WeChatServer, wait_until


def test_an_outage_as_the_operator_sees_it(tmp_path):
    def at(path):
        return [request for request in web.requests if request.path == path]

    with WebServer() as web, WeChatServer() as server:
        web.routes = dict.fromkeys(["/hook", "/beat", "/v1/traces"], "")
        notices = {"urls": [web.url.replace("http", "json") + "/hook"], "down_after_s": 3}
        notices |= {"heartbeat_url": f"{web.url}/beat", "heartbeat_every_s": 1}
        settings = wechat_settings(server, admins=["boss"], notices=notices, otlp={"endpoint": web.url})
        with DaemonProcess(tmp_path, settings) as daemon:
            server.wait_for_subscriber(40)
            wait_until(lambda: at("/beat"))
            assert "ok    account wechat: connected" in run_robot(tmp_path, "doctor").stdout
            assert "is down" not in daemon.log.partition("is connected")[2]

            server.say("zhang", "后天9点提醒我喝水")
            wait_until(lambda: at("/v1/traces"))
            body = at("/v1/traces")[0].body
            [resource] = ExportTraceServiceRequest.FromString(body).resource_spans
            assert resource.scope_spans[0].spans
            assert "喝水".encode() not in body

            server.stop()
            wait_until(lambda: any("连不上" in hook.json["message"] for hook in at("/hook")[-1:]), 30)
            beats, done = len(at("/beat")), run_robot(tmp_path, "doctor")
            assert (done.returncode, "FAIL  account wechat" in done.stdout) == (1, True)
            time.sleep(0.5)
            assert len(at("/beat")) == beats

            server.start()
            wait_until(lambda: "已恢复" in at("/hook")[-1].json["message"] and len(at("/beat")) > beats, 30)
            assert daemon.stop() == 0
    assert not (tmp_path / "data" / "status.json").exists()


def test_a_collector_that_never_answers_holds_nothing_up(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        endpoint = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with DaemonProcess(tmp_path, {"otlp": {"endpoint": endpoint}}) as daemon:
            daemon.type("状态")
            daemon.wait_for_output("运行正常")
            silent.settimeout(10)
            with silent.accept()[0]:
                daemon.type("状态")
                daemon.wait_for_output("运行正常", times=2)
                assert daemon.stop() == 0
