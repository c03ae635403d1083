"""The v0 observation: its layout, and the kernels that fill it from a Percept."""
