"""Where a service is, and how a caller authenticates with it."""

import re
from typing import Any
from urllib.parse import urljoin

from acigen.spec.context import Context
from acigen.spec.ir import SecurityScheme, Server, Source
from acigen.spec.raw import Raw, as_list, as_mapping, as_text, as_texts

# A host written without its scheme, such as "api.example.com/v1" or "localhost:8080".
_BARE_HOST = re.compile(
    r"(?P<local>localhost|127\.0\.0\.1)(:\d+)?(/|$)|([\w-]+\.)+[a-z]{2,}(:\d+)?(/|$)"
)


def service_servers(context: Context) -> tuple[Server, ...]:
    if context.is_swagger:
        return _swagger_servers(context, context.root.get("schemes"))
    return _servers(context, context.root.get("servers") or ("/" if context.url else None))


def own_servers(context: Context, operation: Raw, item: Raw) -> tuple[Server, ...]:
    if context.is_swagger:
        return _swagger_servers(context, operation["schemes"]) if "schemes" in operation else ()
    return _servers(context, operation.get("servers") or item.get("servers"))


def _servers(context: Context, written: Any) -> tuple[Server, ...]:
    servers = []
    for each in as_list(written):
        raw = {"url": each} if isinstance(each, str) else as_mapping(each)
        defaults = {name: _default(each) for name, each in as_mapping(raw.get("variables")).items()}
        if "url" in raw:
            variables = {name: value for name, value in defaults.items() if value is not None}
            servers.append(Server(_absolute(as_text(raw["url"]), context.url), variables))
    return tuple(servers)


def _default(variable: Any) -> str | None:
    raw = as_mapping(variable)
    values = as_list(raw.get("default")) + as_list(raw.get("enum"))
    return as_text(values[0]) if values else None


def _swagger_servers(context: Context, written: Any) -> tuple[Server, ...]:
    host = as_text(context.root.get("host")).strip("/ ")
    path = "/" + as_text(context.root.get("basePath")).strip("/ ")
    if not host:
        return (Server(_absolute(path, context.url)),) if context.url or path != "/" else ()
    if "://" in host:
        return (Server(_absolute(host + path, "")),)
    schemes = [each for each in ("https", "http") if each in map(str.lower, as_texts(written))]
    prefixes = [f"{scheme}://" for scheme in schemes] or ["//"]
    return tuple(Server(_absolute(prefix + host + path, context.url)) for prefix in prefixes)


def _absolute(url: str, spec_url: str) -> str:
    url = url.strip()
    if _BARE_HOST.match(url):
        url = f"//{url}"
    if url.startswith("//") and not spec_url:
        bare = _BARE_HOST.match(url[2:])
        url = ("http:" if bare and bare["local"] else "https:") + url
    elif url.startswith("//"):
        url = f"{spec_url.partition(':')[0]}:{url}"
    elif spec_url and "://" not in url and not url.startswith("{"):
        url = urljoin(spec_url, url or "/")
    return url.rstrip("/") or "/"


def read_schemes(context: Context) -> dict[str, SecurityScheme]:
    refs, root = context.refs, Source(context.refs.main)
    components, place = refs.optional(context.root.get("components"), root.child("components"))
    written = components.get("securitySchemes"), place.child("securitySchemes")
    if "securityDefinitions" in context.root and not written[0]:
        written = context.root["securityDefinitions"], root.child("securityDefinitions")
    named, place = refs.optional(*written)
    schemes = {}
    for name, raw in named.items():
        raw, source = refs.optional(raw, place.child(name))
        scheme = _scheme(raw, source)
        if scheme:
            schemes[name] = scheme
        else:
            message = f"the security scheme {name!r} cannot be used"
            hint = "complete it, or declare it under the service's `auth` in acigen.yaml"
            refs.warn("bad-security", source, message, hint)
    return schemes


def _scheme(raw: Raw, source: Source) -> SecurityScheme | None:
    kind, http_scheme = as_text(raw.get("type")).lower(), as_text(raw.get("scheme"))
    text = as_text(raw.get("description"))
    if kind == "http":
        kind = http_scheme.lower() if http_scheme.lower() in ("basic", "bearer") else kind
    match kind:
        case "basic":
            return SecurityScheme(source, "basic", description=text)
        case "bearer" | "openidconnect":
            return SecurityScheme(source, "bearer", description=text)
        case "mutualtls":
            return SecurityScheme(source, "mutual_tls", description=text)
        case "oauth2":
            return SecurityScheme(source, "oauth2", description=text, token_url=_token_url(raw))
        case "http" if http_scheme and http_scheme.lower() != "digest":
            return SecurityScheme(source, "api_key", prefix=f"{http_scheme} ", description=text)
        case "apikey":
            location, name = as_text(raw.get("in")).lower(), as_text(raw.get("name"))
            if name and location in ("header", "query", "cookie"):
                return SecurityScheme(source, "api_key", location, name, description=text)
    return None


def _token_url(raw: Raw) -> str:
    flow = as_mapping(as_mapping(raw.get("flows")).get("clientCredentials"))
    url = as_text((raw if raw.get("flow") == "application" else flow).get("tokenUrl"))
    return url.strip()


def read_security(written: Any) -> tuple[dict[str, tuple[str, ...]], ...]:
    return tuple(
        {name: as_texts(scopes) for name, scopes in each.items()}
        for each in as_list(written)
        if isinstance(each, dict)
    )
