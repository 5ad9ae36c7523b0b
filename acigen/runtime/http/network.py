"""The settings that are passed on to the HTTP library."""

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ssl import SSLContext

type File = str | os.PathLike[str]
type Verify = bool | File | SSLContext
type Certificate = File | tuple[File, File] | tuple[File, File, str]


@dataclass(frozen=True, slots=True)
class Network:
    verify: Verify
    cert: Certificate | None = field(repr=False)
    proxy: Any = field(repr=False)
    transport: Any

    def __post_init__(self) -> None:
        cert = self.cert[:2] if isinstance(self.cert, tuple) else (self.cert,)
        for option, file in (("verify", self.verify), *(("cert", each) for each in cert)):
            if isinstance(file, str | os.PathLike) and not os.path.exists(file):
                raise ValueError(f"{option}: there is no file {os.fspath(file)}.")
        if isinstance(self.proxy, str) and not self.proxy.startswith(("http", "socks5")):
            raise ValueError("proxy must be a URL such as http://proxy.example:3128.")
