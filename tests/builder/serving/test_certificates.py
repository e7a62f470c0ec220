import ssl
import sys
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address, ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, load_pem_private_key

from mjbuild.serving.certificates import issue, load_identity, make_authority, to_pem

ADDRESS = IPv4Address("127.0.0.1")
NOW = datetime.now(UTC)


def shake_hands(server, authority, host):
    """A TLS handshake in memory, by a strict client that trusts only `authority`."""
    client = ssl.create_default_context(cadata=authority)
    client.verify_flags |= ssl.VERIFY_X509_STRICT
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    ends = client.wrap_bio(down, up, server_hostname=host), server.wrap_bio(up, down, True)
    for end in ends * 2:
        with suppress(ssl.SSLWantReadError):
            end.do_handshake()
    return ends[0].getpeercert()["subjectAltName"]


def test_the_authority_vouches_for_its_address(tmp_path):
    identity = load_identity(tmp_path, ADDRESS)
    names = shake_hands(identity.context, identity.authority, str(ADDRESS))
    assert names == (("IP Address", str(ADDRESS)),)


@pytest.mark.parametrize(
    "host",
    [
        x509.DNSName("example.org"),
        x509.IPAddress(ADDRESS + 1),
        x509.IPAddress(ip_address("::1")),
    ],
    ids=lambda host: str(host.value),
)
def test_even_with_its_key_the_authority_vouches_for_nothing_else(tmp_path, host):
    authority = make_authority(ADDRESS, NOW)
    (tmp_path / "other.pem").write_bytes(to_pem(issue(authority, host, NOW), authority.certificate))
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.load_cert_chain(tmp_path / "other.pem")
    with pytest.raises(ssl.SSLCertVerificationError, match="permitted subtree violation"):
        shake_hands(server, authority.certificate.public_bytes(Encoding.DER), str(host.value))


def test_only_the_server_s_key_is_kept_and_only_for_its_owner(tmp_path):
    authority = x509.load_der_x509_certificate(load_identity(tmp_path, ADDRESS).authority)
    [kept] = [path for path in tmp_path.iterdir() if b"PRIVATE KEY" in path.read_bytes()]
    assert kept.read_bytes().count(b"BEGIN PRIVATE KEY") == 1
    assert load_pem_private_key(kept.read_bytes(), None).public_key() != authority.public_key()
    assert sys.platform == "win32" or kept.stat().st_mode & 0o077 == 0


def test_a_phone_trusts_once_until_the_certificate_runs_out(tmp_path):
    first = load_identity(tmp_path, ADDRESS).authority
    assert load_identity(tmp_path, ADDRESS + 1).authority != first
    assert load_identity(tmp_path, ADDRESS, NOW + timedelta(days=700)).authority == first
    assert load_identity(tmp_path, ADDRESS, NOW + timedelta(days=800)).authority != first
