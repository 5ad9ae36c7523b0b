"""Turns a plan into the files of a generated folder."""

from acigen.runtime.plan import Plan
from acigen.runtime.planfile import FILE_NAME, dump_plan

from .catalogue import CATALOGUE, catalogue
from .checksums import checksum_files
from .schemas import schema_files
from .wrappers import wrapper_files


def emit(plan: Plan) -> dict[str, str]:
    """The text of every file of the folder, by its path there."""
    files = {
        FILE_NAME: dump_plan(plan),
        CATALOGUE: catalogue(plan),
        **wrapper_files(plan),
        **schema_files(plan),
    }
    return dict(sorted((files | checksum_files(files)).items()))
