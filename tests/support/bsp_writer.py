"""Writes small Quake 3 maps, from the format's description alone."""

import itertools
import struct
import zipfile

import numpy as np

SOLID, LAVA, SLIME, WATER, BOT_CLIP, NO_DROP = 1, 8, 16, 32, 0x400000, 0x80000000
FLOOR = ((-1024, -1024, -64), (1024, 1024, 0))
SPAWNS = [{"classname": "info_player_deathmatch", "origin": f"-900 {y} 24"} for y in (-900, 900)]


def bsp_bytes(entities=(), world=(FLOOR,), patches=(), spawns=SPAWNS, text=None, **worldspawn):
    """A box is (low, high) or (low, high, contents). An entity's "box" becomes its model."""
    lumps = {number: [] for number in range(17)}

    def add(number, form, *values):
        lumps[number].append(struct.pack("<" + form, *values))
        return len(lumps[number]) - 1

    def add_model(boxes, curves=()):
        first = len(lumps[8])
        for low, high, *contents in boxes:
            shader = add(1, "64sII", b"any", 0, *contents or [SOLID])
            add(8, "3i", len(lumps[9]), 6, shader)
            for axis, sign in itertools.product(range(3), (-1, 1)):
                offset = high[axis] if sign > 0 else -low[axis]
                add(9, "2i", add(2, "4f", *np.eye(3)[axis] * sign, offset), shader)
        for grid in curves:
            height, width, _ = np.shape(grid)
            shader = add(1, "64sII", b"curve", 0, SOLID)
            add(13, "5i76x2i", shader, 0, 2, len(lumps[10]), width * height, width, height)
            for corner in np.reshape(grid, (-1, 3)):
                add(10, "3f32x", *corner)
        bounds = *np.min([b[0] for b in boxes], axis=0), *np.max([b[1] for b in boxes], axis=0)
        return add(7, "6f4i", *bounds, 0, len(curves), first, len(boxes))

    add_model(world, patches)
    blocks = []
    for entity in [{"classname": "worldspawn", **worldspawn}, *spawns, *entities]:
        keys = {key: value for key, value in entity.items() if key != "box"}
        if "box" in entity:
            keys["model"] = f"*{add_model([entity['box']])}"
        blocks.append("{\n" + "".join(f'"{k}" "{v}"\n' for k, v in keys.items()) + "}\n")
    lumps[0] = [(text or "".join(blocks)).encode("latin-1") + b"\0"]
    header, body = b"IBSP" + struct.pack("<i", 46), b""
    for parts in lumps.values():
        header += struct.pack("<ii", 144 + len(body), sum(map(len, parts)))
        body += b"".join(parts)
    return header + body


def write_pk3(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def thing(classname, **keys):
    return {"classname": classname, **keys}
