"""What `mjbuild serve --lan` tells the owner of a phone."""

import hashlib
import io

import click
import segno

from mjbuild.serving.app import AUTHORITY_FILE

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


def phone_instructions(url: str, authority: bytes) -> str:
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True)
    # The blocks stand for the light squares, whatever colours the terminal has.
    rows = (click.style(row, fg="bright_white", bg="black") for row in code.getvalue().splitlines())
    fingerprint = hashlib.sha256(authority).digest().hex(" ", 2).upper()
    advice = TRUST_ADVICE.format(url=url, file=AUTHORITY_FILE, fingerprint=fingerprint)
    return "\n".join([*rows, "", advice])
