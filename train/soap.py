"""SOAP (Vyas et al., 2024): Adam, in the eigenbasis of each layer's gradients.

Saved models name this class, so it must stay where it is.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any, Final

from brainworks.core.errors import check_float, needs_extra

with needs_extra("train"):
    import torch

SPREAD_EVERY: Final = 2  # steps between additions to the gradients' covariances
BASIS_EVERY: Final = 40  # steps between new bases; the first come sooner
SPREAD_MEMORY: Final = 0.97

State = dict[str, Any]


class Soap(torch.optim.Optimizer):
    """The SOAP optimiser: Adam, in the eigenbasis of each weight matrix's gradients.

    Vectors, such as biases, get plain Adam. For PPO, pass `{"optimizer_class": Soap}` as
    `policy_kwargs`.

    Args:
        params: The tensors to optimise.
        lr: The learning rate.
        betas: The decay of Adam's two running means.
        eps: Keeps a step finite.

    Example:
        >>> layer = torch.nn.Linear(4, 2)
        >>> optimizer = Soap(layer.parameters(), lr=0.01)
        >>> layer(torch.ones(4)).square().sum().backward()
        >>> optimizer.step()
    """

    def __init__(
        self,
        params: Iterable[torch.Tensor],
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.99),
        eps: float = 1e-8,
    ) -> None:
        super().__init__(
            params,
            {"lr": check_float("The learning rate", lr, 0, math.inf), "betas": betas, "eps": eps},
        )

    @torch.no_grad()
    def step(self, closure: Callable[[], float] | None = None) -> Any:
        with torch.enable_grad():
            loss = closure() if closure else None
        for group in self.param_groups:
            for weights in group["params"]:
                if weights.grad is not None:
                    state = self.state[weights]
                    weights.sub_(_direction(weights.grad, state, group), alpha=group["lr"])
        return loss


def _direction(gradient: torch.Tensor, state: State, group: State) -> torch.Tensor:
    if not state:
        state |= _first_state(gradient)
    state["count"] += 1
    if gradient.ndim != 2:
        return _adam(gradient, state, group)
    _follow_spread(gradient, state)
    left, right = state["left"], state["right"]
    direction: torch.Tensor = left @ _adam(left.T @ gradient @ right, state, group) @ right.T
    return direction


def _first_state(gradient: torch.Tensor) -> State:
    state = {"count": 0, "mean": torch.zeros_like(gradient), "square": torch.zeros_like(gradient)}
    for side, size in zip(("left", "right"), gradient.shape * (gradient.ndim == 2), strict=False):
        state[side] = torch.eye(size, device=gradient.device)
        state[f"{side}_spread"] = gradient.new_zeros(size, size)
    return state


def _adam(gradient: torch.Tensor, state: State, group: State) -> torch.Tensor:
    (first, second), count = group["betas"], state["count"]
    mean: torch.Tensor = state["mean"].lerp_(gradient, 1 - first)
    square: torch.Tensor = (
        state["square"].mul_(second).addcmul_(gradient, gradient, value=1 - second)
    )
    size = square.div(1 - second**count).add_(group["eps"] ** 2).rsqrt_()
    return size.mul_(mean).div_(1 - first**count)


def _follow_spread(gradient: torch.Tensor, state: State) -> None:
    count = state["count"]
    if count % SPREAD_EVERY == 0:
        state["left_spread"].addmm_(gradient, gradient.T, beta=SPREAD_MEMORY)
        state["right_spread"].addmm_(gradient.T, gradient, beta=SPREAD_MEMORY)
    if count % BASIS_EVERY == 0 or (count < BASIS_EVERY and count % 8 == 2):
        left, right = _basis(state["left_spread"]), _basis(state["right_spread"])
        left_turn, right_turn = left.T @ state["left"], state["right"].T @ right
        state["mean"] = left_turn @ state["mean"] @ right_turn
        state["square"] = left_turn.square() @ state["square"] @ right_turn.square()
        state["left"], state["right"] = left, right


def _basis(spread: torch.Tensor) -> torch.Tensor:
    """Inputs that are always zero leave the spread singular, so a little is added to it."""
    scaled = spread.cpu().double() / (spread.trace().item() + 1e-30)
    scaled.diagonal().add_(torch.linspace(1e-9, 2e-9, len(spread)))
    basis: torch.Tensor = torch.linalg.eigh(scaled).eigenvectors.to(spread)
    return basis.masked_fill_(basis.abs() < 1e-7, 0.0)  # or denormal products slow every step
