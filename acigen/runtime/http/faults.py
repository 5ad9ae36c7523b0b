"""The errors that are found before a request is sent."""

from ..result import Error, ToolError


def invalid(field: str, message: str, hint: str = "") -> ToolError:
    return ToolError(Error("invalid_params", message, field=field, hint=hint))


def unconfigured(service: str, message: str, hint: str) -> ToolError:
    """Something that only the operator can mend."""
    return ToolError(Error("unavailable", message, hint=hint, service=service))
