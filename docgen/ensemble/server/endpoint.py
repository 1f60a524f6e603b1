"""Which server to ask. Only the user makes one of these, never a repository or a preset."""

import ipaddress
import re
from typing import NamedTuple
from urllib.parse import urlsplit


class Endpoint(NamedTuple):
    """A server, and how hard to use it. It holds no key, only the name of its variable."""

    url: str  # as `base_url` returns it
    model: str = ""  # the server's only one, if empty
    key_variable: str = ""  # DOCGEN_API_KEY if empty, and then the key is optional
    concurrency: int = 4
    timeout: float = 120  # seconds for one answer

    @property
    def is_local(self) -> bool:
        """Whether the server is on this machine."""
        host = urlsplit(self.url).hostname or ""
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"


def base_url(value: object) -> str:
    """Check an address, and return it up to where `/chat/completions` would follow."""
    try:
        parts = urlsplit(str(value).strip())
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or not re.fullmatch(r"[!-~]+", parts.geturl()):
        raise ValueError("an address such as http://localhost:8080/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ValueError("an address without a password or a query; a key goes in DOCGEN_API_KEY")
    path = parts.path.rstrip("/")
    return parts._replace(path=path.removesuffix("/chat/completions") if path else "/v1").geturl()
