"""Holds a server after each frame, so that it runs as fast as its clients and never ahead of them.

The game has no such mode. But after a frame in which a saved setting changed, it rewrites its file
of settings before it reads any packet. Here that file is a named pipe, too small for the settings,
so the server waits until they are read.
"""

import os
import select
from pathlib import Path
from typing import Final

PIPE_BYTES: Final = 65_536
# These make the settings more than a pipe and the server's own buffer hold.
BALLAST: Final = [f"seta ballast{index} {'x' * 900}" for index in range(85)]
SETTINGS: Final = ["set timedemo 1", "set fixedtime 50", *BALLAST]


class Gate:
    def __init__(self, settings_file: Path) -> None:
        self._path, self._frames = settings_file, 0
        self._pipe = self._new_pipe()

    def next_command(self) -> str:
        """Return the line that makes the server stop again after its next frame."""
        self._frames += 1
        return f"seta frame {self._frames}"

    def is_reached(self, wait: float) -> bool:
        return bool(select.select([self._pipe], [], [], wait)[0])

    def open(self) -> None:
        """The next frame gets a pipe of its own, or it could slip through this one."""
        held, self._pipe = self._pipe, self._new_pipe()
        try:
            os.set_blocking(held, True)
            while os.read(held, PIPE_BYTES):
                pass
        finally:
            os.close(held)

    def close(self) -> None:
        os.close(self._pipe)

    def _new_pipe(self) -> int:
        self._path.unlink(missing_ok=True)
        os.mkfifo(self._path)
        return os.open(self._path, os.O_RDONLY | os.O_NONBLOCK)
