"""What a spec says, in one form for Swagger 2.0 and OpenAPI 3.0 to 3.2.

References are resolved, so schemas form a graph that may have cycles. Mappings are sorted by key,
because the order of keys in a spec must not change the output.
"""

from typing import Any, Literal

from msgspec import UNSET, Struct

Location = Literal["path", "query", "header", "cookie", "querystring"]
ANY_METHOD = "*"  # in the key of a Defective, where a whole path could not be read


class Source(Struct, frozen=True, gc=False):
    """A place in a file, as a JSON Pointer."""

    file: str
    pointer: str = ""

    def child(self, *keys: str | int) -> Source:
        pointer = self.pointer
        for key in keys:
            pointer += "/" + str(key).replace("~", "~0").replace("/", "~1")
        return Source(self.file, pointer)

    def __str__(self) -> str:
        return f"{self.file}#{self.pointer}" if self.pointer else self.file


class Diagnostic(Struct, frozen=True):
    """A defect: where it is, what it cost and how to mend it. An error means no output."""

    code: str
    level: Literal["warning", "error"]
    source: Source
    message: str
    hint: str = ""
    line: int | None = None


class InputError(Exception):
    """Input that cannot be used at all."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__("\n".join(f"{each.source}: {each.message}" for each in diagnostics))
        self.diagnostics = diagnostics


class Schema(Struct, eq=False, repr_omit_defaults=True):
    """A schema in the terms of JSON Schema 2020-12, with `allOf` merged. Equal only to itself."""

    source: Source
    name: str = ""  # of the component, also when reached through a lone allOf or a nullable union
    types: tuple[str, ...] = ()  # without "null"; inferred from the keywords; empty means any
    nullable: bool = False
    title: str = ""
    description: str = ""
    format: str = ""  # "binary" for a file
    enum: tuple[Any, ...] = ()  # without null; also from `const` and from unions of constants
    labels: dict[Any, str] = {}  # of enum values, from titles in a union or x-enum-* lists
    default: Any = UNSET
    examples: tuple[Any, ...] = ()
    limits: dict[str, Any] = {}  # minimum, exclusiveMaximum, pattern, maxItems and their like
    properties: dict[str, Schema] = {}
    required: frozenset[str] = frozenset()
    additional: Schema | bool | None = None  # None where the spec does not say
    items: Schema | None = None
    variants: tuple[Schema, ...] = ()  # oneOf or anyOf, beside what the other fields say
    exclusive: bool = False  # the variants are those of one oneOf
    read_only: bool = False
    write_only: bool = False
    deprecated: bool = False
    extensions: dict[str, Any] = {}  # x-* keys


class Parameter(Struct, frozen=True):
    source: Source
    name: str
    location: Location
    schema: Schema
    required: bool = False
    description: str = ""
    style: str = "form"  # always filled in; also "tabDelimited", from Swagger 2.0
    explode: bool = True
    allow_reserved: bool = False
    media_type: str = ""  # set where the parameter has `content` in place of a style
    examples: tuple[Any, ...] = ()
    deprecated: bool = False
    extensions: dict[str, Any] = {}


class Encoding(Struct, frozen=True):
    """How one field of a form or multipart body is written."""

    media_type: str = ""
    style: str = ""
    explode: bool = True


class Content(Struct, frozen=True):
    source: Source
    schema: Schema
    encodings: dict[str, Encoding] = {}
    examples: tuple[Any, ...] = ()


class Body(Struct, frozen=True):
    source: Source
    contents: dict[str, Content]  # by media type
    required: bool = False
    description: str = ""


class Link(Struct, frozen=True):
    operation: str  # "METHOD /path", in the same service
    parameters: dict[str, Any] = {}  # runtime expressions or constants


class Response(Struct, frozen=True):
    source: Source
    description: str = ""
    contents: dict[str, Content] = {}
    headers: tuple[str, ...] = ()  # names, in lower case
    links: tuple[Link, ...] = ()


class Server(Struct, frozen=True):
    url: str  # may hold {variables}; relative only if the spec gives nothing to resolve it against
    variables: dict[str, str] = {}  # their defaults


class SecurityScheme(Struct, frozen=True):
    source: Source
    type: Literal["api_key", "bearer", "basic", "oauth2", "mutual_tls"]  # OpenID Connect is bearer
    location: str = "header"
    name: str = "Authorization"
    prefix: str = ""  # for another HTTP scheme, read as an api_key: "Token "
    description: str = ""
    token_url: str = ""  # of the client credentials flow


class Operation(Struct, frozen=True, eq=False):
    source: Source
    service: str
    method: str  # upper case
    path: str  # the key as the spec writes it, with any "#fragment" or "?query"
    id: str = ""
    summary: str = ""
    description: str = ""
    tags: tuple[str, ...] = ()
    deprecated: bool = False
    parameters: tuple[Parameter, ...] = ()  # the path item's too; one for every {placeholder}
    body: Body | None = None
    responses: dict[str, Response] = {}  # by "200", "4XX" or "default"
    security: tuple[dict[str, tuple[str, ...]], ...] = ()  # alternatives: scheme to scopes
    servers: tuple[Server, ...] = ()  # only where they differ from the service's
    extensions: dict[str, Any] = {}

    @property
    def key(self) -> str:
        return f"{self.method} {self.path}"


class Defective(Struct, frozen=True):
    """An operation that could not be read."""

    key: str
    diagnostic: Diagnostic


class Api(Struct, frozen=True):
    """One service's spec."""

    source: Source
    service: str
    title: str = ""
    description: str = ""
    servers: tuple[Server, ...] = ()
    schemes: dict[str, SecurityScheme] = {}
    operations: tuple[Operation, ...] = ()  # sorted by path, then method
    defective: tuple[Defective, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()  # warnings, those of `defective` among them
    extensions: dict[str, Any] = {}
