"""acigen's tools against FastMCP's, with a real model and without. See docs/model-results.md."""

import sys
from pathlib import Path

# The servers that the tests use serve here too.
sys.path.append(str(Path(__file__).parents[2] / "tests"))
