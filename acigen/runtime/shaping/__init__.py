"""Turn what a backend answered into the text that a model reads."""

from .failures import error_text, failure_of
from .ranges import read_range
from .result_text import Rendered, data_of, render

__all__ = ["Rendered", "data_of", "error_text", "failure_of", "read_range", "render"]
