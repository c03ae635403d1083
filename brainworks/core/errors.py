"""Errors that a user caused, and the checks that raise them."""

import contextlib
import difflib
import inspect
import numbers
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

USER_CODE_ERRORS = (Exception, SystemExit)  # what an agent's own code may raise, short of Ctrl-C


class InputError(ValueError):
    """An option, action or file is wrong. The message says how, and what to do about it.

    Example:
        >>> import brainworks
        >>> try:
        ...     brainworks.load_arena("atrim")
        ... except brainworks.InputError as error:
        ...     print(str(error)[:45])
        Unknown arena 'atrim'. Did you mean 'atrium'?
    """


class ArenaWarning(UserWarning):
    """An arena will play, but not as its maker meant: a part is not modelled, or it is crowded.

    Example:
        >>> import warnings, brainworks
        >>> with warnings.catch_warnings(action="ignore", category=brainworks.ArenaWarning):
        ...     arena = brainworks.load_arena("box")
    """


def unknown_name(what: str, name: object, known: Iterable[str]) -> InputError:
    """Describe a name that is not among the known ones, suggesting the closest."""
    names = list(known)
    hint = suggestion(name, names)
    return InputError(f"Unknown {what} {name!r}.{hint} Choose from: {', '.join(names)}.")


def suggestion(name: object, known: Iterable[str]) -> str:
    """Return a sentence, after a space, that offers the closest name; or nothing."""
    by_lower = {one.lower(): one for one in known}
    close = difflib.get_close_matches(str(name).strip().lower()[:200], sorted(by_lower), n=1)
    return did_you_mean(by_lower[close[0]]) if close else ""


def did_you_mean(name: str) -> str:
    return f" Did you mean {name!r}?"


def check_choice(what: str, name: object, known: Iterable[str]) -> str:
    """Return a known name, in whatever letter case it was given."""
    names = list(known)
    if isinstance(name, str) and name.strip().lower() in names:
        return name.strip().lower()
    raise unknown_name(what, name, names)


def check_float(what: str, value: object, low: float, high: float) -> float:
    """Return a finite number within its limits."""
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        with contextlib.suppress(OverflowError):
            if low <= float(value) <= high:
                return float(value)
    raise InputError(f"{what} must be a number from {low:g} to {high:g}, not {value!r}.")


def check_int(what: str, value: object, low: int, high: int | None = None) -> int:
    """Return an integer within its limits."""
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        number = int(value)
        if low <= number and (high is None or number <= high):
            return number
    limits = f"of at least {low}" if high is None else f"from {low} to {high}"
    raise InputError(f"{what} must be a whole number {limits}, not {value!r}.")


def check_bool(what: str, value: object) -> bool:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise InputError(f"{what} must be True or False, not {value!r}.")


def check_mapping(what: str, value: object) -> Mapping[Any, Any]:
    """None stands for an empty one."""
    if value is None or isinstance(value, Mapping):
        return value or {}
    raise InputError(f"{what} must be a dict, not {value!r:.80}.")


def check_function(what: str, value: object, *parameters: str) -> None:
    """Refuse now what would fail only when it is called with so many arguments."""
    try:
        with contextlib.suppress(ValueError):  # a built-in function may have no signature
            inspect.signature(value).bind(*parameters)  # type: ignore[arg-type]
    except TypeError:
        wanted = f"a function of ({', '.join(parameters)})"
        raise InputError(f"{what} must be {wanted}, not {value!r:.80}.") from None


class MissingExtraError(ImportError):
    """An optional dependency is not installed."""


@contextlib.contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around the import of an optional dependency: if it is missing, say how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs {error.name}, which is not installed. "
            f'In a clone of BrainWorks Arena, run: pip install ".[{extra}]"'
        ) from error
