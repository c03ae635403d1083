"""Cache keys: a hash of some code, and of all the code of ours that it can reach.

Rewording a comment, a docstring or an error changes no key, and neither does editing a function
that the code never calls. Keys are remembered on disk, so a warm start parses nothing.
"""

import contextlib
import functools
import hashlib
import json
import os
import sys
from pathlib import Path
from typing import Final, NamedTuple

import numba

from brainworks.core.io.files import atomic_write
from brainworks.core.jit import syntax
from brainworks.core.jit.kernel_cache import kernel_folder, readable_folders
from brainworks.core.jit.syntax import EVERYTHING, MODULE_BODY, ModuleSyntax

PACKAGE: Final = "brainworks"
# These check, store or report on results, and never change one.
PLUMBING: Final = tuple(
    f"{PACKAGE}.core.{name}"
    for name in (
        "errors",
        "io.cache",
        "io.files",
        "io.folders",
        "jit.cache_files",
        "jit.digests",
        "jit.first_run",
        "jit.kernel_cache",
        "jit.locks",
        "system.progress",
    )
)


class Fingerprint(NamedTuple):
    """What is known of some code from its source.

    Attributes:
        digest: Changes whenever the code could behave differently.
        kernel_size: Syntax nodes in the kernels that it reaches, which foretell its compile time.
    """

    digest: str
    kernel_size: int


def source_digest(module: str) -> str:
    """Hash a whole module, with all that it uses of our other modules."""
    return fingerprint(module, EVERYTHING).digest


@functools.cache
def fingerprint(module: str, name: str) -> Fingerprint:
    """Describe one function or class of a module, with all that it uses, however indirectly."""
    memo = kernel_folder() / f"{module}.{name.replace(EVERYTHING, 'all')}.json"
    found = next(filter(None, (_recall(own / memo.name) for own in readable_folders())), None)
    if found is None:
        reach = _Reach(module, name)
        # A file that has been edited under this process no longer tells what it has imported.
        edited = [_stamp(own) for own in sorted(reach.modules) if _stamp(own) != _stamp_now(own)]
        found = reach.fingerprint(salt=edited)
        if not edited:
            _remember(memo, found, [__name__, syntax.__name__, *reach.modules])
    checked = "b" * bool(numba.config.BOUNDSCHECK)
    return found._replace(digest=found.digest + checked)


def _recall(memo: Path) -> Fingerprint | None:
    with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
        digest, size, stamps = json.loads(memo.read_bytes())
        if all(_stamp(module) == stamp for module, stamp in stamps.items()):
            return Fingerprint(digest, size)
    return None


def _remember(memo: Path, found: Fingerprint, modules: list[str]) -> None:
    stamps = {module: _stamp(module) for module in modules}
    with contextlib.suppress(OSError), atomic_write(memo) as file:
        file.write(json.dumps([*found, stamps]).encode())


class _Reach:
    """The definitions that one definition leads to, by the names that each reads."""

    def __init__(self, module: str, name: str) -> None:
        self.modules: set[str] = set()
        self._texts: dict[tuple[str, str], str] = {}
        self._size = 0
        self._pending: list[tuple[str, ...]] = [(module, name)]
        seen = set()
        while self._pending:
            if (path := self._pending.pop()) not in seen:
                seen.add(path)
                self._visit(*path)

    def fingerprint(self, salt: object) -> Fingerprint:
        text = repr((sorted(self._texts.items()), salt))
        return Fingerprint(hashlib.sha256(text.encode()).hexdigest()[:12], self._size)

    def _visit(self, module: str, name: str = EVERYTHING, *attributes: str) -> None:
        if module in PLUMBING:
            return
        self.modules.add(module)
        definitions, imports = _syntax_of(module)
        if name == EVERYTHING:
            self._pending += [(module, own) for own in {*definitions, *imports} - {EVERYTHING}]
            return
        self._add(module, MODULE_BODY)
        if name in definitions:
            self._add(module, name)
        for path in imports.get(name, ()):
            self._follow_import(module, name, path, attributes)
        for path in imports.get(EVERYTHING, ()):
            self._follow_import(module, name, path.removesuffix(EVERYTHING) + name, attributes)

    def _add(self, module: str, name: str) -> None:
        if (module, name) not in self._texts:
            text, uses, size = _syntax_of(module).definitions[name]
            self._texts[module, name], self._size = text, self._size + size
            self._pending += [(module, *use) for use in uses]

    def _follow_import(self, module: str, name: str, path: str, rest: tuple[str, ...]) -> None:
        """Note what a name stands for, and go on in the innermost module that its path names."""
        target, *names = *path.split("."), *rest
        if target != PACKAGE:
            self._texts[module, f"{name} = {path}"] = ""
            return
        while names and _file_of(f"{target}.{names[0]}"):
            target = f"{target}.{names.pop(0)}"
        if target not in PLUMBING:
            self._texts[module, f"{name} = {path}"] = ""
            self._pending.append((target, *names))


@functools.cache
def _syntax_of(module: str) -> ModuleSyntax:
    file = _file_of(module)
    _stamp(module)  # taken first, so that an edit made meanwhile is noticed
    package = module if file.endswith("__init__.py") else module.rpartition(".")[0]
    return syntax.read_module(Path(file).read_bytes(), package)


@functools.cache
def _stamp(module: str) -> list[object]:
    """Return a file's stamp as this process first found it."""
    return _stamp_now(module)


def _stamp_now(module: str) -> list[object]:
    file = _file_of(module)
    status = os.stat(file)  # noqa: PTH116 (a warm start makes hundreds, and a Path is slow)
    return [file, status.st_mtime_ns, status.st_size]


def _file_of(module: str) -> str:
    """Find a module's source without importing it. Return "" if there is no such module."""
    if module in sys.modules:
        return str(sys.modules[module].__file__)
    parent, _, last = module.rpartition(".")
    if not parent or not _file_of(parent).endswith("__init__.py"):
        return ""
    folders = getattr(sys.modules.get(parent), "__path__", [Path(_file_of(parent)).parent])
    for folder in map(Path, folders):
        names = {entry.name for entry in folder.iterdir()}  # by letter case, on any file system
        for entry, file in ((f"{last}.py", f"{last}.py"), (last, f"{last}/__init__.py")):
            if entry in names and (folder / file).is_file():
                return str(folder / file)
    return ""
