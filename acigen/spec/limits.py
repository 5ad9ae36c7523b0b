"""How much input is accepted."""

from acigen.spec.ir import InputError, Source
from acigen.spec.raw import unusable

MAX_BYTES = 256_000_000
MAX_DEPTH = 256
# What YAML aliases may add to a file, counted as if each were written out.
MAX_ALIASED_VALUES = 1_000_000
MAX_ALIASED_CHARACTERS = 100_000_000
MAX_MERGED_PARTS = 300_000  # over all the schemas that allOf and unions form


def too_large(file: str) -> InputError:
    message = f"the file is larger than the limit of {MAX_BYTES // 1_000_000} MB"
    return unusable("too-large", Source(file), message, "split it into several files")


def too_complex(source: Source) -> InputError:
    message = f"allOf and unions merge more than the limit of {MAX_MERGED_PARTS:,} parts"
    return unusable("too-complex", source, message, "simplify the schemas around this one")


def too_deep(file: str, line: int | None = None) -> InputError:
    message = f"values are nested deeper than the limit of {MAX_DEPTH} levels"
    return unusable("too-deep", Source(file), message, "move inner parts behind a $ref", line)
