"""What the tests share. The real servers are in `support.servers`."""

from support.recorder import Answer, Recorded, Recorder
from support.specs import ROOT, make_tools, spec, write_spec

__all__ = ["ROOT", "Answer", "Recorded", "Recorder", "make_tools", "spec", "write_spec"]
