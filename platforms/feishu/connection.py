"""One long connection, on the SDK's client. Importing this takes seconds.

The client's own `start` runs on one event loop for the whole process, cannot be stopped, and gives up
on some errors. So the socket is opened here, on the account's loop, and the client does the rest:
it finds the endpoint, sends heartbeats, joins split frames and acknowledges events.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from types import SimpleNamespace
from typing import TypeVar
from urllib.parse import parse_qs, urlsplit

from lark_oapi import ws
from lark_oapi.ws.exception import ClientException
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from platforms.calls import CallError

KEEPALIVE_S = 20.0
"""A ping goes this often, and the link is dead when its answer takes as long."""
_OPEN_S = 25.0
_MAX_FRAME = 16 * 2**20

# Both libraries log the connection's address, which holds a ticket, and members' messages.
_SILENT = logging.getLogger("Lark")
_SILENT.disabled = True

T = TypeVar("T")


async def off_loop(work: Callable[[], T]) -> T:
    """Unlike `asyncio.to_thread`, a call that hangs delays neither `stop` nor the end of the process."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="feishu-call", daemon=True).start()
    return await asyncio.wait_for(asyncio.wrap_future(future), _OPEN_S)


async def listen(
    app_id: str, app_secret: str, domain: str, on_open: Callable[[], None], on_event: Callable[[bytes], None]
) -> None:
    """Until the link breaks. An event is acknowledged when `on_event` returns, and comes again if it raises."""
    handler = SimpleNamespace(_do_without_validation=on_event)
    client = ws.Client(app_id, app_secret, event_handler=handler, domain=domain, auto_reconnect=False)
    chores = [client._cache._cron]
    try:
        url = await off_loop(client._get_conn_url)
        client._service_id = parse_qs(urlsplit(url).query)["service_id"][0]
        async with connect(
            url,
            proxy=None,
            logger=_SILENT,
            ping_interval=KEEPALIVE_S,
            ping_timeout=KEEPALIVE_S,
            close_timeout=0.3,
            max_size=_MAX_FRAME,
        ) as socket:
            client._conn = socket
            chores.append(asyncio.create_task(client._ping_loop()))
            on_open()
            async for frame in socket:
                await client._handle_message(frame)
    except ClientException as error:
        raise CallError(f"Feishu refused the long connection ({error})") from None
    except InvalidStatus as error:
        reason = error.response.headers.get("handshake-msg", f"HTTP {error.response.status_code}")
        raise CallError(f"Feishu refused the long connection ({reason})") from None
    finally:
        for chore in chores:
            chore.cancel()
