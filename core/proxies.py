"""Which of the environment's proxies a call goes through."""

import ipaddress
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx

from core.errors import CarloreError


def choose_proxy(url: str) -> httpx.Proxy | None:
    """Give the proxy for an address: none for loopback, and an error in one line for one that cannot be used."""
    target, proxies = urlsplit(url), getproxies()
    name = target.scheme if target.scheme in proxies else "all"
    if name not in proxies or is_loopback(target.hostname or "") or proxy_bypass(target.netloc.rpartition("@")[2]):
        return None
    scheme, _, place = proxies[name].rpartition("://")
    # Desktops write socks:// for version 5.
    scheme = {"": "http", "socks": "socks5"}.get(scheme.lower(), scheme)
    try:
        return httpx.Proxy(f"{scheme}://{place}")
    except (ValueError, httpx.InvalidURL):
        # The value is not quoted, since it may hold a password.
        raise CarloreError(
            f"Cannot reach {target.hostname} through {name.upper()}_PROXY: "
            "it must look like http://host:port or socks5://host:port."
        ) from None


def is_loopback(host: str) -> bool:
    """Tell whether a host is this machine."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
