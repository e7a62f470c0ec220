"""This computer's address on the local network, and what to tell the owner of a phone."""

import hashlib
import io
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import click
import ifaddr
import segno

from mjbuild.serving.app import AUTHORITY_FILE
from mjmodels.errors import RefusedError

# Most home routers hand out the first range; Docker and virtual machines mostly take the last.
PRIVATE_RANGES = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
VIRTUAL_ADAPTERS = ("br-", "bridge", "docker", "hyper-v", "tun", "utun", "vbox", "vir", "vm", "wg")

TRUST_ADVICE = """\
The camera and offline use need HTTPS, so the phone must trust this server, once:
  1. On the same Wi-Fi, scan the code. Go on past the warning about the certificate.
  2. Open {url}{file} and accept the download.
     On an iPhone, use Safari.
  3. iPhone:  Settings > Profile Downloaded > Install. Then switch it on under
              Settings > General > About > Certificate Trust Settings.
     Android: search Settings for "CA certificate", and choose the downloaded file.
The authority can vouch for this one address and nothing else. Its SHA-256 fingerprint is
  {fingerprint}
If the phone cannot reach the address, give the right one with --address."""


def own_addresses() -> list[tuple[str, IPv4Address]]:
    """Each IPv4 address of this computer, with its adapter's name."""
    return [
        (adapter.nice_name, IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]


def choose_address(addresses: Iterable[tuple[str, IPv4Address]]) -> IPv4Address:
    """The address that a phone on the same Wi-Fi most likely reaches. Never a public one."""
    ranked = [
        (adapter.lower().startswith(VIRTUAL_ADAPTERS), rank, address)
        for adapter, address in addresses
        for rank, network in enumerate(PRIVATE_RANGES)
        if address in network
    ]
    if not ranked:
        raise RefusedError("this computer is on no private network: join one, or give --address")
    return min(ranked)[-1]


def phone_instructions(url: str, authority: bytes) -> str:
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True)
    # The blocks stand for the light squares, whatever colours the terminal has.
    rows = (click.style(row, fg="bright_white", bg="black") for row in code.getvalue().splitlines())
    fingerprint = hashlib.sha256(authority).digest().hex(" ", 2).upper()
    advice = TRUST_ADVICE.format(url=url, file=AUTHORITY_FILE, fingerprint=fingerprint)
    return "\n".join([*rows, "", advice])
