"""The entities observation: its layout, and the kernels that fill it from a Percept."""
