"""The public port. It is taken before anything heavy is imported, so that a busy one is reported at once."""

import errno
import ipaddress
import os
import socket

from core.errors import CarloreError


def open_port(host: str, port: int) -> socket.socket:
    """Listen on a host's port, or on a free one for port 0."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise CarloreError(f"--host {host!r} is not an address or a known name.") from error
    family, *_, address = min(found)  # IPv4 where a name has both, as every client can reach that
    try:
        listening = socket.create_server(address, family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CarloreError(f"Port {port} is in use: stop what uses it, or choose another with --port.") from error
        raise CarloreError(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}.") from error
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def write_address(listening: socket.socket) -> str:
    """Write the address at which a browser on this machine finds a port."""
    host, port = listening.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
