"""Addresses, and whether a server is at one. No message and no credential is sent, so no session is disturbed."""

import re
import socket
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator

TIMEOUT_S = 5.0


def reach_port(host: str, port: int) -> str:
    try:
        socket.create_connection((host.strip("[]"), port), TIMEOUT_S).close()
    except OSError as error:
        raise OSError(f"cannot reach {host}:{port} ({error.strerror or error})") from None
    return f"{host}:{port} is reachable"


def reach_site(url: str) -> str:
    """Any HTTP answer will do. Unlike a bare connection, it goes by the proxy and checks the certificate."""
    import httpx2

    parts = urlsplit(url)
    scheme, host = parts.scheme.replace("ws", "http"), parts.netloc.rpartition("@")[2]
    try:
        with httpx2.stream("GET", f"{scheme}://{host}/", timeout=TIMEOUT_S):
            return f"{host} is reachable"
    except httpx2.HTTPError as error:
        raise OSError(f"cannot reach {host} ({str(error) or type(error).__name__})") from None


def _host_and_port(address: str) -> str:
    found = re.fullmatch(r"(?:[A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\]):([0-9]{1,5})", address.strip())
    if not found or not 0 < int(found[1]) < 65536:
        raise ValueError("give an address and a port, as in 127.0.0.1:PORT")
    return found[0]


ListenAddress = Annotated[str, AfterValidator(_host_and_port)]


def split_address(address: str) -> tuple[str, int, socket.AddressFamily]:
    """From `HOST:PORT`, where an IPv6 host stands in brackets."""
    host, _, port = address.rpartition(":")
    return host.strip("[]"), int(port), socket.AF_INET6 if ":" in host else socket.AF_INET


def check_listen_address(address: str) -> str:
    """The port itself is never bound, which could fail a daemon that is just starting."""
    host, port, family = split_address(address)
    try:
        socket.create_server((host, 0), family=family).close()
    except OSError:
        raise OSError(f"{host} is not an address of this machine") from None
    try:
        reach_port({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
    except OSError:
        return f"{address} is free to listen on"
    raise OSError(f"another program listens on {address}")
