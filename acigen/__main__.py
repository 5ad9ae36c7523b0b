"""The `acigen` program."""

import atexit
import gc
import sys

# These end soon and need nearly all that they build, so collecting garbage would only cost time.
_SHORT = frozenset({"call", "diff", "explain", "generate", "package"})


def run() -> None:
    if _SHORT.intersection(sys.argv[1:2]):
        gc.disable()
    atexit.register(gc.freeze)  # or Python would walk every object once more as it exits
    from acigen.cli import main

    main()


if __name__ == "__main__":
    run()
