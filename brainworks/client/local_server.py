"""An OpenArena server of our own, on the loopback address, with the project's rules."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Final

from brainworks.arena.bsp.archives import MapFile, bot_routes_of
from brainworks.client import lock_step
from brainworks.client.connection import Address
from brainworks.client.protocol.text import plain
from brainworks.core.errors import InputError

PROGRAM: Final = "openarena-server"
GAMES: Final = "/usr/games"  # Debian leaves it off the search path of root and of services
LOOPBACK: Final = "127.0.0.1"
PATIENCE: Final = 60.0  # s, for the start or for a frame
POLL_SECONDS: Final = 0.02
READY: Final = "brainworks-is-ready"
EXTRA_ITEMS: Final = """
    weapon_nailgun weapon_chaingun weapon_prox_launcher weapon_grapplinghook ammo_nails ammo_belt
    ammo_mines holdable_kamikaze holdable_invulnerability holdable_portal
"""
OUR_RULES: Final = {
    "g_gametype": 0,
    "fraglimit": 0,
    "capturelimit": 0,
    "timelimit": 0,
    "sv_pure": 0,
    "sv_fps": 20,
    "sv_maxclients": 8,
    "sv_floodProtect": 0,
    "pmove_float": 0,
    "pmove_fixed": 0,
    "g_synchronousClients": 1,  # all move within the frame
    "g_delagHitscan": 1,
    "g_spawnprotect": 0,
    "g_awardpushing": 0,
    "g_allowVote": 0,
    "g_doWarmup": 0,
    "g_friendlyFire": 0,
    "bot_enable": 1,
    "bot_nochat": 1,
    **{f"disable_{name}": 1 for name in EXTRA_ITEMS.split()},
}
# Its input ends when this process does, however that comes about.
WATCHDOG: Final = 'read -r _ || { kill -9 "$1"; rm -rf -- "$2"; }'


def server_program() -> str:
    found = shutil.which(PROGRAM) or shutil.which(PROGRAM, path=GAMES)
    if found is None:
        raise InputError(
            f"{PROGRAM} is not installed. On Debian or Ubuntu, run: sudo apt install {PROGRAM}"
        )
    return found


class LocalServer:
    """Get one from `local_server`."""

    def __init__(self, process: subprocess.Popen[str], log: Path) -> None:
        self._process, self._log = process, log
        self._gate: lock_step.Gate | None = None
        self.command(f"echo {READY}")
        deadline = time.monotonic() + PATIENCE
        while READY not in self.output():
            self._check(deadline)
            time.sleep(POLL_SECONDS)
        # It takes the next port if ours has been taken meanwhile.
        ports = re.findall(r"Opening IP socket: [0-9.]+:([0-9]+)", self.output())
        if not ports:
            raise self._failure("has opened no port")
        self.address = Address(LOOPBACK, int(ports[-1]))

    def output(self) -> str:
        return self._log.read_text("latin-1")

    def command(self, *lines: str) -> None:
        """Type at the server's console."""
        assert self._process.stdin
        try:
            print(*lines, sep="\n", file=self._process.stdin, flush=True)
        except BrokenPipeError:
            raise self._failure("has stopped") from None

    def hold(self, gate: lock_step.Gate) -> None:
        """From now on it plays a frame only when it is told to."""
        self._gate = gate
        self._run_to(gate, opened=False)

    def play_frame(self) -> None:
        """In lock step, play one frame. A server that runs in real time needs no telling."""
        if self._gate:
            self._run_to(self._gate, opened=True)

    def _run_to(self, gate: lock_step.Gate, opened: bool) -> None:
        self.command(gate.next_command())
        if opened:
            gate.open()
        deadline = time.monotonic() + PATIENCE
        while not gate.is_reached(POLL_SECONDS):
            self._check(deadline)

    def _check(self, deadline: float) -> None:
        if self._process.poll() is not None:
            raise self._failure("has stopped")
        if time.monotonic() > deadline:
            raise self._failure(f"has hung for {PATIENCE:g} s")

    def _failure(self, what: str) -> InputError:
        last = " ".join(self.output().splitlines()[-3:])
        return InputError(f"{PROGRAM} {what}. Its last words: {plain(last)}")


@contextlib.contextmanager
def local_server(
    file: MapFile, settings: Mapping[str, object] | None = None, in_lock_step: bool = True
) -> Iterator[LocalServer]:
    """Run a server meanwhile, in a home folder of its own. `settings` override our rules."""
    program = server_program()
    if not re.fullmatch(r"[\w-]{1,50}", file.name, re.ASCII):
        raise InputError(f"The server cannot load {file}: name it with letters, digits, _ and -.")
    with contextlib.ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="brainworks-server-")))
        lines = [f'set {key} "{value}"' for key, value in {**OUR_RULES, **(settings or {})}.items()]
        game = _furnish(home, file, lines + lock_step.SETTINGS * in_lock_step)
        server = LocalServer(stack.enter_context(_running(program, home)), home / "log")
        if in_lock_step:
            gate = lock_step.Gate(game / "q3config_server.cfg")
            server.hold(stack.enter_context(contextlib.closing(gate)))
        yield server


def _furnish(home: Path, file: MapFile, settings: list[str]) -> Path:
    """The server gets a copy of the very map that the clients have."""
    maps = home / "baseoa" / "maps"
    maps.mkdir(parents=True)
    (maps / f"{file.name}.bsp").write_bytes(file.read())
    if routes := bot_routes_of(file):
        (maps / f"{file.name}.aas").write_bytes(routes.read())
    (maps.parent / "match.cfg").write_text("\n".join([*settings, f"map {file.name}", ""]))
    return maps.parent


@contextlib.contextmanager
def _running(program: str, home: Path) -> Iterator[subprocess.Popen[str]]:
    options = {"dedicated": 1, "net_enabled": 1, "net_ip": LOOPBACK, "net_port": _free_port()}
    options |= {"fs_homepath": home, **{f"sv_master{n}": "" for n in range(1, 6)}}
    words = [word for key, value in options.items() for word in ("+set", key, str(value) or '""')]
    with contextlib.ExitStack() as stack:
        log = stack.enter_context((home / "log").open("wb"))
        process = _start([program, *words, "+exec", "match.cfg"], home, log.fileno())
        stack.callback(_stop, process)
        watching = ["sh", "-c", WATCHDOG, "sh", str(process.pid), os.fspath(home)]
        stack.callback(_stop, _start(watching, home, log.fileno()))
        yield process


def _start(command: list[str], home: Path, log: int) -> subprocess.Popen[str]:
    """In a session of its own, Ctrl-C reaches it only after the clients have left."""
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=log,
        stderr=log,
        cwd=home,
        text=True,
        start_new_session=True,
    )


def _stop(process: subprocess.Popen[str]) -> None:
    with contextlib.suppress(BrokenPipeError), process:
        process.kill()


def _free_port() -> int:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])
