"""Which address a phone is given, on made-up adapters and between real network namespaces."""

import errno
import os
import shutil
import socket
import subprocess
import sys
from contextlib import closing

import ifaddr
import pytest

from gravhund_cli.web.addresses import home_addresses, listen
from tests.support.running import PROGRAM, refused
from tests.web.support import pips

WINDOWS = [
    ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1/24"),
    ("Microsoft Wi-Fi Direct Virtual Adapter #2", "LAN-forbindelse* 10", "192.168.137.1/24"),
    ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "172.29.0.1/20"),
    ("TAP-Windows Adapter V9", "Ethernet 3", "10.8.0.6/24"),
    ("Cisco AnyConnect Virtual Miniport Adapter", "Ethernet 4", "192.168.0.2/24"),
    ("Intel(R) Ethernet Connection", "Ethernet", "169.254.3.4/16"),
    ("Intel(R) Dual Band Wireless-AC 8265", "Wi-Fi", "10.0.0.23/24"),
]
LINUX = [
    ("lo", "lo", "127.0.0.1/8"),
    ("docker0", "docker0", "172.17.0.1/16"),
    ("virbr0", "virbr0", "192.168.122.1/24"),
    ("tun0", "tun0", "10.8.0.6/24"),
    ("arbejde", "arbejde", "192.168.9.9/32"),
    ("enp3s0", "enp3s0", "192.168.0.5/24"),
    ("wlp2s0", "wlp2s0", "172.20.10.3/28"),
]
MAC = [
    ("bridge100", "bridge100", "192.168.2.1/24"),
    ("utun3", "utun3", "10.5.0.2/16"),
    ("en0", "en0", "192.168.86.20/24"),
]


def adapter(description, name, network):
    address, prefix = network.split("/")
    ips = [ifaddr.IP(("fe80::1", 0, 2), 64, name), ifaddr.IP(address, int(prefix), name)]
    return ifaddr.Adapter(name, description, ips)


@pytest.mark.parametrize(
    ("adapters", "expected"),
    [
        (WINDOWS, "10.0.0.23 192.168.137.1 192.168.56.1 172.29.0.1"),
        (LINUX, "172.20.10.3 192.168.0.5 192.168.122.1 172.17.0.1"),
        (MAC, "192.168.86.20 192.168.2.1"),
        ([("NETGEAR WG111", "Wi-Fi", "10.0.0.2/24"), ("wg0", "wg0", "10.1.0.2/24")], "10.0.0.2"),
        (
            [("ZTE modem", "LAN", "10.0.0.2/24"), ("ztks5abc", "ztks5abc", "10.1.0.2/24")],
            "10.0.0.2",
        ),
    ],
)
def test_wifi_comes_first_virtual_adapters_last_and_a_vpn_not_at_all(
    monkeypatch, adapters, expected
):
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter(*each) for each in adapters])
    monkeypatch.delattr("socket.socket")  # nothing can be sent
    assert home_addresses() == expected.split()


def test_an_address_that_will_not_bind_is_passed_over(monkeypatch):
    def create_server(address, real=socket.create_server):
        if address[0] != "127.0.0.1":
            raise OSError(errno.EADDRNOTAVAIL, "the adapter is unplugged")
        return real(address)

    monkeypatch.setattr("socket.create_server", create_server)
    (listening,) = listen(["192.168.1.7"], [0])
    with closing(listening):
        assert listening.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    ("address", "said"),
    [("stuen", "Skriv fire tal"), ("", "Skriv fire tal"), ("0.0.0.0", "ikke til et hjemmenetværk")],
)
def test_an_address_that_is_none_or_is_everybodys_is_refused(address, said):
    assert said in refused(f"serve --address '{address}'", 2).err


@pytest.fixture
def home_network():
    """Makes a computer and a phone, joined by a Wi-Fi, a Docker network and a VPN.

    Gives the words that run a program on each.
    """
    computer, phone = (f"gravhund-{os.getpid()}-{name}" for name in ("computer", "phone"))
    steps = [f"netns add {computer}", f"netns add {phone}", f"-n {computer} link set lo up"]
    for name, network in (("docker0", "192.168.0"), ("tun0", "192.168.1"), ("wlan0", "10.0.0")):
        steps += [f"-n {computer} link add {name} type veth peer name {name} netns {phone}"]
        for number, host in enumerate((computer, phone), start=1):
            steps += [f"-n {host} addr add {network}.{number}/24 dev {name}"]
            steps += [f"-n {host} link set {name} up"]
    if not shutil.which("ip"):
        pytest.skip("network namespaces need Linux and iproute2")
    try:
        for step in steps:
            done = subprocess.run(["ip", *step.split()], capture_output=True, text=True)
            if done.returncode:
                pytest.skip(f"may not make network namespaces: {done.stderr.strip()}")
        yield (["ip", "netns", "exec", host] for host in (computer, phone))
    finally:
        for host in (computer, phone):
            subprocess.run(["ip", "netns", "delete", host], capture_output=True)


A_ROLL_ON_A_PHONE = """
import re, sys, urllib.request
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
assert "QR-kode" not in direct.open(sys.argv[1], timeout=30).read().decode()
live = sys.argv[1].replace("/?", "/live/g.jsonl?")
seen = re.search(r'data-seen="(\\w+)"', direct.open(live).read().decode())[1]
direct.open(live, f"do=roll&pips=1&seen={seen}".encode())
"""


def address_under_the_code(server):
    lines = iter(server.process.stdout.readline, b"")
    next(line for line in lines if line.startswith(b"Scan"))
    return next(line for line in lines if line.startswith(b"http")).decode().strip()


@pytest.mark.usefixtures("a_game")
def test_a_phone_gets_in_by_the_wifi_and_by_a_vpn_only_if_that_is_asked_for(serve, home_network):
    on_computer, on_phone = home_network

    def refusal(address):
        command = [*on_phone, sys.executable, "-c", A_ROLL_ON_A_PHONE, address]
        return subprocess.run(command, capture_output=True, text=True).stderr

    server = serve("--lan", program=[*on_computer, *PROGRAM], port=None)
    wifi = address_under_the_code(server)
    vpn = wifi.replace("10.0.0.1", "192.168.1.1")
    assert wifi == f"http://10.0.0.1:8464/?{server.query}"
    assert (refusal(wifi), pips()) == ("", [1])
    assert "403" in refusal(wifi[:-1])
    assert "refused" in refusal(vpn)
    server.kill()

    server = serve("--address", "192.168.1.1", program=[*on_computer, *PROGRAM], port=None)
    assert address_under_the_code(server) == vpn
    assert (refusal(vpn), pips()) == ("", [1, 1])
    assert "refused" in refusal(wifi)

    absent = [*on_computer, *PROGRAM, "serve", "--address", "10.0.0.9"]
    said = subprocess.run(absent, capture_output=True, text=True).stderr
    assert said == "Computeren har ikke adressen 10.0.0.9. Prøv 10.0.0.1 eller 192.168.0.1.\n"
