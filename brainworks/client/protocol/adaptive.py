"""The adaptive Huffman code, in which a client sends its request to connect."""

from dataclasses import dataclass

from brainworks.client.protocol.bits import BitWriter


@dataclass(eq=False)
class _Branch:
    weight: int
    parent: "_Branch | None" = None
    side: int = 0  # of its parent: 0 for the left


def adaptive_code(text: bytes) -> bytes:
    escape, writer = _Branch(0), BitWriter()
    order, leaves = [escape], dict[int, _Branch]()  # lightest first
    for byte in text:
        for bit in _path(leaves.get(byte, escape)):
            writer.raw(bit, 1)
        if byte in leaves:
            _bump(order, leaves[byte])
            continue
        for shift in reversed(range(8)):
            writer.raw(byte >> shift, 1)
        fork = _Branch(1, escape.parent, escape.side)
        escape.parent, escape.side, leaves[byte] = fork, 0, _Branch(1, fork, 1)
        order[1:1] = leaves[byte], fork
        if fork.parent:
            _bump(order, fork.parent)
    return len(text).to_bytes(2, "big") + writer.body()


def _path(node: _Branch) -> list[int]:
    return [*_path(node.parent), node.side] if node.parent else []


def _bump(order: list[_Branch], node: _Branch) -> None:
    """Add one to a weight, and keep the list in order."""
    at = last = order.index(node)
    while last + 1 < len(order) and order[last + 1].weight == node.weight:
        last += 1
    other = order[last]
    order[at], order[last] = other, node
    if other is not node.parent:
        node.parent, other.parent = other.parent, node.parent
        node.side, other.side = other.side, node.side
    node.weight += 1
    if node.parent:
        _bump(order, node.parent)
        at = order.index(node)
        if order[at - 1] is node.parent:
            order[at - 1], order[at] = node, node.parent
