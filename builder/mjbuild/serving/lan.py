"""This computer's address on the local network."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from mjmodels.errors import RefusedError

# Most home routers hand out the first range; Docker and virtual machines mostly take the last.
PRIVATE_RANGES = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
VIRTUAL_ADAPTERS = ("br-", "bridge", "docker", "hyper-v", "tun", "utun", "vbox", "vir", "vm", "wg")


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
