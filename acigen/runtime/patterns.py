"""Regular expressions that cost nothing until used: compiling all of ours would slow each start."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self._source = pattern, flags

    def __getattr__(self, name: str) -> Any:
        attribute = getattr(re.compile(*self._source), name)
        setattr(self, name, attribute)  # found directly from now on
        return attribute


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Stands in for `re.compile`."""
    return cast("re.Pattern[str]", _Lazy(pattern, flags))
