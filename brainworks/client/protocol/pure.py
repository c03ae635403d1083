"""A pure server's question: whether the client has the same archive of the game's own code."""

import functools
import operator
import struct
from collections.abc import Sequence
from typing import Final

from Cryptodome.Hash import MD4

from brainworks.arena.bsp.archives import installed_archives, open_archive
from brainworks.core.errors import InputError

CLIENT_CODE: Final = "vm/cgame.qvm"


def archive_checksum(crcs: Sequence[int], *feed: int) -> int:
    digest = MD4.new(struct.pack(f"<{len(feed)}i{len(crcs)}I", *feed, *crcs)).digest()
    return int(functools.reduce(operator.xor, struct.unpack("<4i", digest)))


def pure_command(listed: Sequence[int], server_id: int, feed: int) -> str:
    """`listed` has the checksums of the server's archives, the one that wins first."""
    ours = _archives_with_code()
    for checksum in listed:
        if checksum in ours:
            own = archive_checksum(ours[checksum], feed)
            return f"cp {server_id} {own} {own} @ {own} {feed ^ own ^ 1}"
    raise InputError(
        "The server is pure, and none of its archives with the game's code is installed here. "
        "Install the same game, or set sv_pure 0 on the server."
    )


def _archives_with_code() -> dict[int, list[int]]:
    found = {}
    for path in installed_archives():
        try:
            with open_archive(path) as archive:
                members = archive.infolist()
        except InputError:  # the search for maps warns of it
            continue
        if any(member.filename.lower() == CLIENT_CODE for member in members):
            crcs = [member.CRC for member in members if member.file_size]
            found[archive_checksum(crcs)] = crcs
    return found
