"""Finds a map's bytes: in a `.bsp` file, in a `.pk3` archive, or among the installed games."""

import contextlib
import functools
import glob
import itertools
import os
import sys
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import Final, NamedTuple

from brainworks.arena.bsp.lumps import MAX_BYTES
from brainworks.core.errors import ArenaWarning, InputError, unknown_name
from brainworks.core.io.files import as_path, reading

SEARCH_PATH: Final = "BRAINWORKS_MAP_PATH"
MAX_ARCHIVE_BYTES: Final = 2**31
# A damaged archive can raise any of these from inside zipfile.
_ZIP_FAULTS: Final = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    RuntimeError,
    OSError,
    OverflowError,
)
_STEAM_QUAKE: Final = "Steam/steamapps/common/Quake 3 Arena/baseq3"
# As in the games, a player's own folder overrides the installed one.
_FOLDERS: Final = {
    "linux": (
        "~/.openarena/baseoa",
        "~/.local/share/Quake3/baseq3",
        "~/.q3a/baseq3",
        "/usr/share/games/openarena/baseoa",
        "/usr/share/openarena/baseoa",
        "/usr/share/games/quake3-data/baseq3",
        "/usr/share/games/quake3/baseq3",
        "/usr/local/games/quake3/baseq3",
        f"~/.local/share/{_STEAM_QUAKE}",
    ),
    "darwin": (
        "~/Library/Application Support/OpenArena/baseoa",
        "~/Library/Application Support/Quake3/baseq3",
        "/Applications/OpenArena/baseoa",
        "/Applications/ioquake3/baseq3",
    ),
    "win32": (
        "%APPDATA%/OpenArena/baseoa",
        "%APPDATA%/Quake3/baseq3",
        "%ProgramFiles(x86)%/OpenArena/baseoa",
        "%ProgramFiles(x86)%/Quake III Arena/baseq3",
        f"%ProgramFiles(x86)%/{_STEAM_QUAKE}",
    ),
}


class MapFile(NamedTuple):
    name: str
    path: Path
    member: str | None = None  # of an archive

    def __str__(self) -> str:
        return f"{self.path}:{self.name}" if self.member else str(self.path)

    def read(self) -> bytes:
        """Read no more than the limit, whatever size an archive claims."""
        if self.member is None:
            with reading(self.path), self.path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        else:
            with open_archive(self.path) as archive:
                if archive.getinfo(self.member).compress_type > zipfile.ZIP_DEFLATED:
                    raise ValueError("it uses a compression that the game does not")
                with archive.open(self.member) as packed:
                    data = packed.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"{self} is larger than the limit of {MAX_BYTES // 2**20} MiB.")
        return data


@contextlib.contextmanager
def open_archive(path: Path) -> Iterator[zipfile.ZipFile]:
    with reading(path):
        size = path.stat().st_size
    if size > MAX_ARCHIVE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_ARCHIVE_BYTES // 2**30} GiB.")
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except _ZIP_FAULTS as error:
        raise InputError(f"{path} is not a sound .pk3 archive: {error}.") from None


@functools.lru_cache(maxsize=4096)
def _members(path: Path, _stamp: object) -> dict[str, MapFile]:
    with open_archive(path) as archive:
        members = archive.namelist()
    plain = {member.lower().replace("\\", "/"): member for member in members}
    names = {key[5:-4]: plain[key] for key in plain if key[:5] == "maps/" and key[-4:] == ".bsp"}
    return {name: MapFile(name, path, member) for name, member in names.items() if name}


def maps_in(path: Path) -> dict[str, MapFile]:
    """Return the maps of an archive, or of a `.pk3dir` folder, which is one that is unpacked."""
    if path.suffix.lower() == ".pk3dir" and path.is_dir():
        return _loose_maps(path)
    with reading(path):
        found = path.stat()
    return _members(path, (found.st_mtime_ns, found.st_size))


def map_in_archive(path: Path, name: str) -> MapFile:
    """With no name, the archive must hold just one map."""
    maps, wanted = maps_in(path), name.lower().removeprefix("maps/").removesuffix(".bsp")
    if not maps:
        raise InputError(f"{path} holds no maps/NAME.bsp.")
    if not name and len(maps) > 1:
        listed = ", ".join(sorted(maps))
        raise InputError(
            f"{path} holds several maps. Write {path.name}:NAME, with one of: {listed}."
        )
    if name and wanted not in maps:
        raise unknown_name(f"map in {path}", name, sorted(maps))
    return maps[wanted or next(iter(maps))]


def search_path() -> list[Path]:
    """Return the folders that are searched, the one that wins first."""
    own = [part for part in os.environ.get(SEARCH_PATH, "").split(os.pathsep) if part.strip()]
    names = [*own, *_FOLDERS.get(sys.platform, _FOLDERS["linux"])]
    folders = [as_path(os.path.expandvars(name)) for name in names]
    for folder in itertools.filterfalse(os.path.isdir, folders[: len(own)]):
        warnings.warn(
            f"{SEARCH_PATH} has {folder}, which is no folder.", ArenaWarning, stacklevel=1
        )
    return folders


def installed_maps() -> dict[str, MapFile]:
    """Within a folder, a later archive overrides an earlier one, and loose files override all."""
    found: dict[str, MapFile] = {}
    for folder in reversed(search_path()):
        for path in _entries(folder, "*.pk3", "*.pk3dir"):
            try:
                found |= maps_in(path)
            except InputError as error:
                warnings.warn(f"{error} It is skipped.", ArenaWarning, stacklevel=1)
        found |= _maps_at(folder) | _loose_maps(folder)
    return found


def bot_routes_of(file: MapFile) -> MapFile | None:
    """Return the `.aas` file beside a map, which the game's own bots need."""
    if file.member is None:
        beside = _entries(file.path.parent, f"{glob.escape(file.name)}.aas")
        return file._replace(path=beside[0]) if beside else None
    wanted = f"{file.member[:-4]}.aas".lower()
    with open_archive(file.path) as archive:
        members = [member for member in archive.namelist() if member.lower() == wanted]
    return file._replace(member=members[0]) if members else None


def installed_archives() -> list[Path]:
    return [path for folder in search_path() for path in _entries(folder, "*.pk3")]


def _loose_maps(root: Path) -> dict[str, MapFile]:
    return {name: file for maps in _entries(root, "maps") for name, file in _maps_at(maps).items()}


def _maps_at(folder: Path) -> dict[str, MapFile]:
    return {
        path.stem.lower(): MapFile(path.stem.lower(), path) for path in _entries(folder, "*.bsp")
    }


def _entries(folder: Path, *patterns: str) -> list[Path]:
    """Match in any letter case, and sort as the game does."""
    try:
        paths = [
            p for p in folder.iterdir() if any(fnmatch(p.name.lower(), own) for own in patterns)
        ]
    except OSError:
        return []
    return sorted(paths, key=lambda path: path.name.upper())
