"""A self-signed certificate for localhost. It is no authority: trusting it vouches for no other site."""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from linemend._support.saving import save

_LIFETIME = timedelta(days=820)  # macOS refuses a server certificate that lasts more than 825 days.
_RENEW_WITHIN = timedelta(days=30)
_CLOCK_SKEW = timedelta(days=1)
_SIGNS_HANDSHAKES_ONLY = x509.KeyUsage(
    digital_signature=True,
    content_commitment=False,
    key_encipherment=False,
    data_encipherment=False,
    key_agreement=False,
    key_cert_sign=False,
    crl_sign=False,
    encipher_only=False,
    decipher_only=False,
)


def certificate_path(data_dir: Path) -> Path:
    return data_dir / "localhost.crt"


def localhost_certificate(data_dir: Path) -> tuple[Path, Path]:
    """The certificate and its key. They are made anew if missing, damaged or close to expiry."""
    certificate, key = certificate_path(data_dir), data_dir / "localhost.key"
    if not _usable(certificate, key):
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        secret = ec.generate_private_key(ec.SECP256R1())
        pem = serialization.Encoding.PEM
        written = secret.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        save(key, written, replace=True, mode=0o600)
        save(certificate, _self_signed(secret).public_bytes(pem), replace=True)
    key.chmod(0o600)
    return certificate, key


def thumbprint(certificate: Path) -> str:
    """What Windows and macOS know a certificate by."""
    return x509.load_pem_x509_certificate(certificate.read_bytes()).fingerprint(hashes.SHA1()).hex().upper()


def _usable(certificate: Path, key: Path) -> bool:
    try:
        public = x509.load_pem_x509_certificate(certificate.read_bytes())
        secret = serialization.load_pem_private_key(key.read_bytes(), None)
    except OSError, ValueError, TypeError:
        return False
    current = public.not_valid_before_utc <= datetime.now(UTC) < public.not_valid_after_utc - _RENEW_WITHIN
    return current and public.public_key() == secret.public_key()


def _self_signed(secret: ec.EllipticCurvePrivateKey) -> x509.Certificate:
    name = x509.Name.from_rfc4514_string("CN=localhost,O=linemend")
    hosts = [x509.DNSName("localhost"), x509.IPAddress(ip_address("127.0.0.1")), x509.IPAddress(ip_address("::1"))]
    start = datetime.now(UTC) - _CLOCK_SKEW
    return (
        x509.CertificateBuilder(name, name, secret.public_key(), x509.random_serial_number(), start, start + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(_SIGNS_HANDSHAKES_ONLY, critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(secret.public_key()), critical=False)
        .sign(secret, hashes.SHA256())
    )
