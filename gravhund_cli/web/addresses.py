"""Which of this machine's addresses a phone can use, and listening on them."""

import errno
import re
import socket
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from ipaddress import AddressValueError, IPv4Address

import ifaddr

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.files import failure_message

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8464, 8484)

# An adapter is known by its names: short ones on Linux and macOS, and descriptions on Windows.
_VPN = re.compile(
    r"^wg|^zt\w{6}|\b(u?tun|tap|ppp|ipsec|gpd)|vpn|tunnel|wintun|wireguard|tailscale|zerotier"
    r"|nordlynx|anyconnect|pangp|fortinet|juniper|hamachi|mullvad|proton|warp",
    re.IGNORECASE,
)
_VIRTUAL = re.compile(
    r"\b(br-|bridge|virbr|veth|vnic|lx[cd]|cni|u?ap\d)|virtual|docker|podman|vbox|vmnet|vmware"
    r"|hyper-v|hotspot|bluetooth",
    re.IGNORECASE,
)
_WIFI = re.compile(r"\bwl|wi-?fi|wireless", re.IGNORECASE)


def home_addresses() -> list[str]:
    """Returns this machine's private IPv4 addresses, the likeliest to reach a phone first.

    Those of a VPN are left out. They are read from the adapters: nothing is sent to find them.
    """
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in (ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address, names = IPv4Address(ip.ip), f"{adapter.nice_name} {ip.nice_name}"
            is_local = address.is_private and not (address.is_loopback or address.is_link_local)
            is_vpn = _VPN.search(names) or ip.network_prefix == 32  # it has no neighbours
            if is_local and not (is_vpn or address.is_unspecified):
                is_virtual, is_wired = bool(_VIRTUAL.search(names)), not _WIFI.search(names)
                ranked.append((is_virtual, is_wired, not str(address).startswith("192."), address))
    return list(dict.fromkeys(str(address) for *_, address in sorted(ranked)))


def checked_address(typed: str) -> str:
    """Returns an address that the user chose. It refuses one that the internet could reach, and
    one that this machine cannot listen on."""
    try:
        address = IPv4Address(typed.strip())
    except AddressValueError:
        raise WrongUsage("serve.not_an_address", typed=typed) from None
    if address.is_global or address.is_unspecified or address.is_multicast:
        raise WrongUsage("serve.not_a_home_address", address=str(address))
    try:
        socket.create_server((str(address), 0)).close()
    except OSError:
        ours = home_addresses() or [LOOPBACK]
        raise WrongUsage("serve.not_our_address", address=str(address), ours=ours) from None
    return str(address)


def listen(addresses: Sequence[str], ports: Iterable[int]) -> list[socket.socket]:
    """Returns listening sockets for loopback and the addresses, on the first port that is free.

    An address that will not bind, such as that of an unplugged adapter, is passed over.
    """
    *first_choices, last = ports
    for port in first_choices:
        try:
            return _bind_all(addresses, port)
        except OSError:
            continue
    try:
        return _bind_all(addresses, last)
    except OSError as error:
        raise WrongUsage("serve.cannot_listen", port=last, why=failure_message(error)) from None


def _bind_all(addresses: Sequence[str], port: int) -> list[socket.socket]:
    """Binds loopback, and each address that can be, to one port. If that is taken, it raises."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server((LOOPBACK, port)))]
        port = sockets[0].getsockname()[1]
        for address in (each for each in addresses if each != LOOPBACK):
            try:
                sockets.append(stack.enter_context(socket.create_server((address, port))))
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    raise
        stack.pop_all()
    return sockets
