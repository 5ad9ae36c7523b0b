"""What the readers of one spec's parts share."""

from dataclasses import dataclass, field
from urllib.parse import unquote

from acigen.spec.ir import Parameter, Response, Source
from acigen.spec.raw import Raw, as_text, as_texts
from acigen.spec.refs import Refs, pointer_keys
from acigen.spec.schemas import Schemas


@dataclass(slots=True)
class Context:
    root: Raw
    url: str  # that the spec is served from, if known
    refs: Refs
    schemas: Schemas
    operation_ids: dict[str, str] = field(default_factory=dict)  # to "METHOD /path"

    # Components that were read already.
    parameters: dict[Source, tuple[Raw, Parameter]] = field(default_factory=dict)
    responses: dict[Source, Response] = field(default_factory=dict)

    @property
    def is_swagger(self) -> bool:
        return "openapi" not in self.root

    def media_types(self, operation: Raw, key: str) -> list[str]:
        """What a Swagger 2.0 operation `consumes` or `produces`."""
        return sorted(set(as_texts(operation.get(key, self.root.get(key)))))

    def linked_operation(self, link: Raw) -> str:
        match pointer_keys(unquote(as_text(link.get("operationRef")))):
            case ["paths", path, method] if link["operationRef"].startswith("#"):
                return f"{method.upper()} {path}"
        return self.operation_ids.get(as_text(link.get("operationId")), "")
