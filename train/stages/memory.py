"""The latest steps that a teacher has labelled, to be learned from again and again."""

from typing import Any

from brainworks.core.errors import needs_extra

with needs_extra("train"):
    import torch


class ReplayMemory:
    """Columns with a row for each step, in a ring."""

    def __init__(self, size: int) -> None:
        self._size, self._written = size, 0
        self._columns: list[torch.Tensor] = []

    def __len__(self) -> int:
        return min(self._written, self._size)

    def add(self, *columns: Any) -> None:
        """There must be no more rows than the ring holds."""
        fresh = [torch.as_tensor(column).cpu() for column in columns]
        if not self._columns:
            self._columns = [part.new_empty((self._size, *part.shape[1:])) for part in fresh]
        rows = (self._written + torch.arange(len(fresh[0]))) % self._size
        for column, part in zip(self._columns, fresh, strict=True):
            column.index_copy_(0, rows, part)
        self._written += len(rows)

    def sample(self, count: int, device: torch.device) -> list[torch.Tensor]:
        rows = torch.randint(len(self), (count,))
        return [column.index_select(0, rows).to(device) for column in self._columns]
