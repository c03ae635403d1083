"""What a server has told a client in words: the map, the mode, the players and their scores."""

import re
from collections.abc import Mapping
from typing import Final, NamedTuple

from brainworks.client.protocol import numbers
from brainworks.client.protocol.bits import MAX_TEXT, ProtocolError
from brainworks.client.protocol.from_server import MAX_CLIENTS, MAX_CONFIG_STRINGS, ServerMessage
from brainworks.client.protocol.text import number_in, plain, read_info, words_of
from brainworks.core.errors import InputError

OPENARENA_COLUMNS: Final = 15  # of the scores
OVERLAY_COLUMNS: Final = 6
FLAG_NEWS: Final = re.compile(r"(.{0,64}) (?:got|returned) the (RED|BLUE) flag!")


class ClientInfo(NamedTuple):
    name: str
    team: int  # as the game numbers them


class OverlayRow(NamedTuple):
    location: int
    health: int
    armor: int
    weapon: int
    powerups: int


class ServerState:
    """Give it a connection's or a demo's messages in order.

    Attributes:
        strings: The config strings.
        client: The number of the client that it is told to.
        gamestates: How many have come.
        players: All who are playing, by client number.
        fresh_scores: Those that have come since a reader last cleared them.
        overlay: The latest row of each teammate.
        flag_touchers: The client last said to have taken or returned each team's flag.
        farewell: The reason for which the server has ended the connection, if it has.
    """

    def __init__(self) -> None:
        self.strings: dict[int, str] = {}
        self.client = self.gamestates = self._latest_command = 0
        self.players: dict[int, ClientInfo] = {}
        self.fresh_scores: dict[int, int] = {}
        self.overlay: dict[int, OverlayRow] = {}
        self.flag_touchers: dict[int, int] = {}
        self.farewell: str | None = None
        self._pieces = ""

    @property
    def settings(self) -> Mapping[str, str]:
        return read_info(self.strings.get(numbers.SERVER_INFO, ""))

    @property
    def system(self) -> Mapping[str, str]:
        return read_info(self.strings.get(numbers.SYSTEM_INFO, ""))

    @property
    def server_id(self) -> int:
        return number_in(self.system.get("sv_serverid", ""))

    @property
    def map_name(self) -> str:
        return self.settings.get("mapname", "").lower()

    @property
    def mode(self) -> int:
        kind = number_in(self.settings.get("g_gametype", ""))
        if kind not in numbers.MODES:
            raise InputError(
                f"The match has g_gametype {kind}. Ours are 0 to 4: free-for-all, duel, team "
                "deathmatch and capture the flag."
            )
        return numbers.MODES[kind]

    @property
    def time_limit(self) -> float:
        """Return seconds, or 0 for none."""
        return 60.0 * max(0, number_in(self.settings.get("timelimit", "")))

    def number_at(self, index: int) -> int:
        return number_in(self.strings.get(index, ""))

    def take(self, message: ServerMessage) -> None:
        for number, text in message.commands:
            if number > self._latest_command:
                self._latest_command = number
                self._obey(words_of(text))
        if gamestate := message.gamestate:
            self.strings, self.players, self.overlay = {}, {}, {}
            self.client, self._latest_command = gamestate.client, gamestate.command_sequence
            self.gamestates += 1
            for index, text in gamestate.config_strings.items():
                self._set_string(index, text)

    def _obey(self, words: list[str]) -> None:
        match words:
            case ["cs", index, *text]:
                self._set_string(number_in(index), " ".join(text))
            case ["bcs0" | "bcs1" | "bcs2" as part, index, text]:
                self._pieces = text if part == "bcs0" else self._pieces + text
                if len(self._pieces) > MAX_TEXT:
                    raise ProtocolError(f"a config string has over {MAX_TEXT} bytes")
                if part == "bcs2":
                    self._set_string(number_in(index), self._pieces)
            case ["scores", count, _, _, *rest]:
                self._read_scores(number_in(count), rest)
            case ["tinfo", _, *rows]:
                self._read_overlay([*map(number_in, rows)])
            case ["print", text]:
                self._read_flag_news(plain(text))
            case ["disconnect", *reason]:
                self.farewell = plain(" ".join(reason)) or "no reason was given"

    def _set_string(self, index: int, text: str) -> None:
        if not 0 <= index < MAX_CONFIG_STRINGS:
            raise ProtocolError(f"a config string's number is {index}")
        self.strings[index], client = text, index - numbers.FIRST_PLAYER
        if 0 <= client < MAX_CLIENTS:
            info = read_info(text)
            player = ClientInfo(plain(info.get("n", "")), number_in(info.get("t", "")))
            self.players.pop(client, None)
            if text and player.team != numbers.SPECTATORS:
                self.players[client] = player

    def _read_scores(self, count: int, words: list[str]) -> None:
        """OpenArena has a word more than Quake 3 before the rows. Only the score is for all."""
        words = words[len(words) == 1 + OPENARENA_COLUMNS * count :]
        if count > 0 and (columns := len(words) // count) >= 2:
            rows = zip(words[::columns], words[1::columns], strict=False)
            told = {number_in(client): number_in(score) for client, score in rows}
            self.fresh_scores = {client: told[client] for client in told.keys() & self.players}

    def _read_overlay(self, values: list[int]) -> None:
        for first in range(0, len(values) - OVERLAY_COLUMNS + 1, OVERLAY_COLUMNS):
            client, *row = values[first : first + OVERLAY_COLUMNS]
            if client in self.players:
                self.overlay[client] = OverlayRow(*row)

    def _read_flag_news(self, text: str) -> None:
        if news := FLAG_NEWS.fullmatch(text):
            for client, player in self.players.items():
                if player.name == news[1]:
                    self.flag_touchers[int(news[2] == "BLUE")] = client
