"""A multi-discrete action distribution as plain tensors. Distribution objects cost far more."""

import numpy as np

from brainworks.core.errors import needs_extra

with needs_extra("train"):
    import torch
    from torch import Tensor


def log_prob_table(logits: Tensor, counts: list[int]) -> Tensor:
    """Normalise each control's logits. Rows and columns swap, so that vector units can do it."""
    parts = logits.T.contiguous().split_with_sizes(counts)
    return torch.cat([part.log_softmax(0) for part in parts])


def log_probs_of(table: Tensor, actions: Tensor, counts: list[int]) -> Tensor:
    """Look whole actions up in a table of log probabilities."""
    return _look_up(table, actions, counts).sum(0)


def _look_up(table: Tensor, actions: Tensor, counts: list[int]) -> Tensor:
    starts = torch.tensor(np.cumsum([0, *counts[:-1]]), device=table.device)
    return table.gather(0, (actions.long() + starts).T)


def cross_entropies(logits: Tensor, labels: Tensor, counts: list[int]) -> Tensor:
    """Return the mean for each control."""
    return -_look_up(log_prob_table(logits, counts), labels, counts).mean(1)


def entropy(table: Tensor) -> Tensor:
    return -(table.exp() * table).sum() / table.shape[1]


def kl_divergence(reference: Tensor, table: Tensor) -> Tensor:
    """Return the mean Kullback-Leibler divergence of one table from a reference."""
    return (reference.exp() * (reference - table)).sum() / table.shape[1]
