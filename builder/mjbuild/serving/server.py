"""Opens the socket that the app is served on."""

import os
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path

import platformdirs
from werkzeug.serving import BaseWSGIServer, make_server

from mjbuild.files.paths import real_path
from mjbuild.serving.app import create_app
from mjbuild.serving.certificates import Identity, load_identity
from mjmodels.errors import RefusedError

LOOPBACK = IPv4Address("127.0.0.1")


@dataclass(frozen=True)
class Listening:
    server: BaseWSGIServer
    url: str
    # The certificate that a phone must trust, in DER; None for plain HTTP.
    authority: bytes | None


def listen(site: Path, port: int, lan_address: IPv4Address | None = None) -> Listening:
    """HTTP on loopback, or HTTPS on `lan_address` alone. Port 0 takes any that is free."""
    if not (site / "index.html").is_file():
        raise RefusedError(f"there is no site in {site}: build one with `mjbuild dist`")
    address = lan_address or LOOPBACK
    with _bind(address, port) as bound:
        identity = _identity(site, lan_address) if lan_address else None
        authority = identity.authority if identity else None
        app = create_app(site, authority)
        server = make_server(str(address), port, app, threaded=True, fd=bound.fileno())
    if identity:
        # Each connection shakes hands in its own thread, or a silent one would hold up the rest.
        server.socket = identity.context.wrap_socket(
            server.socket, server_side=True, do_handshake_on_connect=False
        )
        server.ssl_context = identity.context
    scheme = "https" if identity else "http"
    return Listening(server, f"{scheme}://{address}:{server.port}/", authority)


def _bind(address: IPv4Address, port: int) -> socket.socket:
    if address.is_unspecified:
        raise RefusedError(f"{address} is no address that a phone can open: give this computer's")
    try:
        return socket.create_server((str(address), port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise RefusedError(f"cannot listen on {address}, port {port}: {reason}") from error


def _identity(site: Path, address: IPv4Address) -> Identity:
    # Not in the cache: a phone would have to trust a new authority after each clearing.
    folder = Path(platformdirs.user_data_dir("mjbuild"), "certificates")
    if real_path(folder).is_relative_to(real_path(site)):
        raise RefusedError(f"refusing to serve {site}: the server's key is kept inside it")
    try:
        return load_identity(folder, address)
    except (OSError, ValueError) as error:
        raise RefusedError(f"cannot use the certificates in {folder}: {error}") from error
