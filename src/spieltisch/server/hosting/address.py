"""Where players reach this server."""

import ipaddress
import socket
from typing import Literal

import ifaddr

from spieltisch.server.settings import Settings

Reach = Literal["local", "network", "public"]
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")
_VIRTUAL_ON_WINDOWS = ("virtual", "vmware", "vpn")


def reach_of(settings: Settings) -> Reach:
    if settings.public_url:
        return "public"
    return "local" if is_loopback(settings.host) else "network"


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def is_wildcard(host: str) -> bool:
    return host in ("0.0.0.0", "::", "")


def network_hosts(settings: Settings) -> list[str]:
    """What others can type to reach a server that is open to the network, the likeliest first.

    Read from the network adapters, so nothing is sent.
    """
    if not is_wildcard(settings.host):
        return [settings.host]
    found = [
        (_is_virtual(adapter), not ip.ip.startswith("192.168."), not ip.ip.startswith("10."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254.", "0."))
    ]
    return [entry[-1] for entry in sorted(found)] or [socket.gethostname()]


def _is_virtual(adapter: ifaddr.Adapter) -> bool:
    name = adapter.nice_name.lower()
    return name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ON_WINDOWS)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
