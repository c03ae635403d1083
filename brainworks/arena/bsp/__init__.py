"""Quake 3 maps: `.bsp` files, the `.pk3` archives that hold them, and where those are installed."""
