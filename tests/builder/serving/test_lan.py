from ipaddress import IPv4Address

import pytest

from mjbuild.serving.lan import choose_address, own_addresses
from mjmodels.errors import RefusedError


def choose(**addresses):
    return str(choose_address((name, IPv4Address(ip)) for name, ip in addresses.items()))


def test_the_wi_fi_goes_before_virtual_networks():
    assert choose(lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.9") == "192.168.1.9"
    assert choose(virbr0="192.168.122.1", tun0="10.8.0.2", en0="172.20.10.3") == "172.20.10.3"


def test_a_public_address_is_never_chosen():
    with pytest.raises(RefusedError, match="no private network"):
        choose(lo="127.0.0.1", eth0="203.0.113.5")


def test_the_adapters_can_be_listed():
    assert IPv4Address("127.0.0.1") in [address for _, address in own_addresses()]
