"""Compiles the stages that it is given the names of, by running them on no worlds."""

import contextlib
import sys

from brainworks.core.jit.first_run import end_if_interrupted
from brainworks.engine.engine import Engine

if __name__ == "__main__":
    end_if_interrupted()
    with contextlib.suppress(KeyboardInterrupt):
        engine = Engine(1)
        for name in sys.argv[1:]:
            engine.stages[name](engine.all_worlds[:0])
