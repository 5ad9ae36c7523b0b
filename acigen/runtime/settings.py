"""The parts of acigen.yaml that matter at run time. They travel in the plan."""

from typing import Literal

from .record import Record, Risk


class Server(Record, frozen=True):
    url: str
    variables: dict[str, str] = {}


class Scheme(Record, frozen=True):
    """One way to authenticate with a service."""

    type: Literal["api_key", "bearer", "basic", "oauth2", "mutual_tls"]
    location: Literal["header", "query", "cookie"] = "header"
    name: str = "Authorization"
    prefix: str = ""  # put before the key, such as "token "
    token_url: str = ""
    scopes: tuple[str, ...] = ()


class ServiceSettings(Record, frozen=True):
    base_url: str = ""
    variables: dict[str, str] = {}  # of the spec's servers
    auth: dict[str, Scheme] = {}  # schemes that the spec omits or gets wrong; tried first
    headers: dict[str, str] = {}  # sent with every request; ${NAME} is read from the environment
    time_zone: str = ""  # of times on the wire that carry none
    time_format: str = ""
    timeout: float | None = None
    concurrency: int | None = None
    redirect_hosts: tuple[str, ...] = ()  # globs of other hosts to follow to, with no credential
    rate_limit: str = ""  # such as "60/min"


class Profile(Record, frozen=True):
    """An environment, such as staging."""

    base_url: str | dict[str, str] = ""  # for all services, or by service
    prefixes: dict[str, str] = {}  # by service: its path behind a gateway
    token_url: str | dict[str, str] = ""
    credentials: dict[str, str] = {}  # "service.scheme" to the variable that holds the secret
    allow: Risk | None = None


class Role(Record, frozen=True):
    """What a caller may use. All else is denied."""

    tools: tuple[str, ...] = ()  # names or globs
    domains: tuple[str, ...] = ()
    services: tuple[str, ...] = ()  # if given, steps of other services are denied
    allow: Risk | None = None


class Settings(Record, frozen=True):
    time_zone: str = ""  # in which a time without one is read; UTC if not set
    timeout: float = 30.0  # seconds for a whole call
    result_tokens: int = 2000
    max_reply_bytes: int = 50_000_000
    upload_dir: str = ""
    reveal: tuple[str, ...] = ()  # fields that are not redacted
    redact: tuple[str, ...] = ()  # more fields that are
    rate_limit: str = ""  # for each caller
    audit_log: str = ""
    store: str = ""  # a SQLite file or a redis:// URL
    embeddings: str = ""  # the model that search uses
    profiles: dict[str, Profile] = {}
    roles: dict[str, Role] = {}
