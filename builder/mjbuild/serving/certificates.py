"""HTTPS for one address on the local network.

A phone must trust an authority before it runs a service worker from here. Ours is harmless to
trust twice over: it is constrained to the one address, and its key is never written anywhere.
"""

import ssl
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from filelock import FileLock

from mjmodels.files import write_atomically

# iOS refuses a server certificate that lasts over 825 days.
LIFETIME = timedelta(days=800)
MARGIN = timedelta(days=1)


@dataclass(frozen=True)
class Issued:
    certificate: x509.Certificate
    key: ec.EllipticCurvePrivateKey


@dataclass(frozen=True)
class Identity:
    context: ssl.SSLContext
    authority: bytes


def load_identity(folder: Path, address: IPv4Address, now: datetime | None = None) -> Identity:
    """The identity kept in `folder` for this address. It is made once, and when it runs out."""
    now = now or datetime.now(UTC)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / f"{address}.pem"
    with FileLock(folder / "lock"):
        if not path.exists() or _authority_in(path).not_valid_after_utc < now + MARGIN:
            _write_identity(path, address, now)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return Identity(context, _authority_in(path).public_bytes(serialization.Encoding.DER))


def make_authority(address: IPv4Address, now: datetime) -> Issued:
    key = ec.generate_private_key(ec.SECP256R1())
    name = _name(f"mjbuild on {address}")
    # A kind of name that is not listed is not constrained, so the others get one that can't exist.
    permitted = [
        x509.IPAddress(IPv4Network(address)),
        x509.DNSName("invalid"),
        x509.RFC822Name("invalid"),
        x509.UniformResourceIdentifier("invalid"),
    ]
    draft = (
        _draft(name, name, key, now)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(x509.NameConstraints(permitted, None), critical=True)
        .add_extension(_key_usage(authority=True), critical=True)
    )
    return Issued(draft.sign(key, hashes.SHA256()), key)


def issue(authority: Issued, host: x509.GeneralName, now: datetime) -> Issued:
    key = ec.generate_private_key(ec.SECP256R1())
    signer = x509.AuthorityKeyIdentifier.from_issuer_public_key(authority.key.public_key())
    draft = (
        _draft(_name("mjbuild serve"), authority.certificate.subject, key, now)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.SubjectAlternativeName([host]), critical=False)
        .add_extension(_key_usage(authority=False), critical=True)
        .add_extension(signer, critical=False)
    )
    return Issued(draft.sign(authority.key, hashes.SHA256()), key)


def to_pem(server: Issued, authority: x509.Certificate) -> bytes:
    pem = serialization.Encoding.PEM
    key = server.key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return key + server.certificate.public_bytes(pem) + authority.public_bytes(pem)


def _write_identity(path: Path, address: IPv4Address, now: datetime) -> None:
    authority = make_authority(address, now)
    server = issue(authority, x509.IPAddress(address), now)
    write_atomically(path, to_pem(server, authority.certificate), mode=0o600)


def _authority_in(path: Path) -> x509.Certificate:
    return x509.load_pem_x509_certificates(path.read_bytes())[-1]


def _name(text: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, text)])


def _draft(
    subject: x509.Name, issuer: x509.Name, key: ec.EllipticCurvePrivateKey, now: datetime
) -> x509.CertificateBuilder:
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(issuer)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - MARGIN)
        .not_valid_after(now + LIFETIME)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
    )


def _key_usage(*, authority: bool) -> x509.KeyUsage:
    return x509.KeyUsage(
        digital_signature=not authority,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        key_cert_sign=authority,
        crl_sign=False,
        encipher_only=False,
        decipher_only=False,
    )
