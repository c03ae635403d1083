"""One connection's packets, in and out, with the commands that each side must not lose."""

from typing import Final

from brainworks.client.protocol.bits import BitReader, ProtocolError
from brainworks.client.protocol.from_client import ClientMessage, write_message
from brainworks.client.protocol.from_server import MessageReader, ServerMessage
from brainworks.client.protocol.packets import CLIENT_CLEAR, SERVER_CLEAR, Channel, scrambled

KEPT_COMMANDS: Final = 64


class ServerLink:
    """Each side's commands are also the keys of the scrambling, so they are kept as they were sent.

    Attributes:
        command_ack: The number of the latest server command.
        body: That of the latest message, as a demo holds it.
    """

    def __init__(self, channel: Channel) -> None:
        self.channel, self.command_ack, self.body = channel, 0, b""
        self._reader, self._checksum_feed = MessageReader(), 0
        self._ours, self._theirs = [""] * KEPT_COMMANDS, [""] * KEPT_COMMANDS

    def receive(self, packet: bytes) -> ServerMessage | None:
        """Return a message once it is whole, with only those commands that are new."""
        channel, body = self.channel, self.channel.body_of(packet)
        if body is None:
            return None
        if not channel.checksummed:
            key = self._ours[BitReader(body).signed(32) % KEPT_COMMANDS]
            body = scrambled(body, SERVER_CLEAR, channel.challenge ^ channel.received, key)
        message, self.body = self._reader.read(channel.received, body), body
        message.commands = [own for own in message.commands if own[0] > self.command_ack]
        for number, text in message.commands:
            self._theirs[number % KEPT_COMMANDS], self.command_ack = text, number
        if message.gamestate:
            self.command_ack = message.gamestate.command_sequence
            self._checksum_feed = message.gamestate.checksum_feed
        return message

    def packets_of(self, message: ClientMessage) -> list[bytes]:
        if len(message.commands) > KEPT_COMMANDS:
            raise ProtocolError("it has stopped acknowledging our commands")
        for number, text in message.commands:
            self._ours[number % KEPT_COMMANDS] = text
        key = self._theirs[message.command_ack % KEPT_COMMANDS]
        body = write_message(message, self._checksum_feed, key)
        if not self.channel.checksummed:
            seed = self.channel.challenge ^ message.server_id ^ message.message_ack
            body = scrambled(body, CLIENT_CLEAR, seed, key)
        return self.channel.packets_of(body)
