"""Reads Swagger 2.0 and OpenAPI 3.0 to 3.2 into one form, and says where a spec is at fault."""

from acigen.spec.documents import load_document
from acigen.spec.lines import line_of
from acigen.spec.reader import read_spec
from acigen.spec.report import render

__all__ = ["line_of", "load_document", "read_spec", "render"]
