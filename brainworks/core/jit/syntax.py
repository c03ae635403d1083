"""Reads a module's top-level definitions, without what cannot change a result.

Comments, docstrings, layout and the wording of `raise` statements are all left out.
"""

import ast
import importlib.util
from collections import defaultdict
from typing import NamedTuple

MODULE_BODY = ""  # the name given to every statement that is no function, class or import
EVERYTHING = "*"
COMPILING = {"kernel", "hot_kernel", "inlined_kernel", "entry_point", "vectorised_entry_point"}
# These register nothing, so what they decorate matters only where it is named.
INERT_DECORATORS = COMPILING | {"cache", "lru_cache", "contextmanager", "dataclass"}

_EMPTY: tuple[object, ...] = (None, [])
_Named = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_Import = ast.Import | ast.ImportFrom


class Definition(NamedTuple):
    """The statements that bind one name.

    Attributes:
        text: Their syntax trees, written out.
        uses: The dotted names that they read, such as `rng.mix`.
        kernel_size: The number of syntax nodes in those that are compiled.
    """

    text: str
    uses: set[tuple[str, ...]]
    kernel_size: int


class ModuleSyntax(NamedTuple):
    """A module's definitions by name, and the dotted paths that each imported name stands for."""

    definitions: dict[str, Definition]
    imports: dict[str, list[str]]


def read_module(source: bytes, package: str) -> ModuleSyntax:
    """Parse a module of a package.

    Its constants all go under MODULE_BODY, in order, as one may depend on those made before it.
    """
    tree = _WordingRemover().visit(ast.parse(source))
    statements: dict[str, list[ast.stmt]] = {MODULE_BODY: []}
    for statement in tree.body:
        if isinstance(statement, ast.AnnAssign):  # outside a class, an annotation does nothing
            statement.annotation = ast.Constant(None)
        if not isinstance(statement, _Import):
            name = statement.name if isinstance(statement, _Named) else MODULE_BODY
            statements.setdefault(name, []).append(statement)
            if not set(_decorators(statement)) <= INERT_DECORATORS:
                statements[MODULE_BODY].append(statement)  # it may act without being named
    definitions = {name: _definition(own) for name, own in statements.items()}
    return ModuleSyntax(definitions, _imports(tree, package))


class _WordingRemover(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return ast.Raise(node.exc.func if isinstance(node.exc, ast.Call) else node.exc)


def _definition(statements: list[ast.stmt]) -> Definition:
    uses = {name for statement in statements for name in _dotted_names(statement)}
    size = sum(len(list(ast.walk(own))) for own in statements if COMPILING & {*_decorators(own)})
    return Definition(_written(statements), uses, size)


def _written(node: object) -> str:
    """Like `ast.dump`, but without the empty fields, which differ between versions of Python."""
    if isinstance(node, list):
        return f"[{','.join(map(_written, node))}]"
    if not isinstance(node, ast.AST):
        return repr(node)
    fields = [f"{name}={_written(own)}" for name, own in ast.iter_fields(node) if own not in _EMPTY]
    return f"{type(node).__name__}({','.join(fields)})"


def _dotted_names(node: ast.AST) -> list[tuple[str, ...]]:
    attributes: list[str] = []
    while isinstance(node, ast.Attribute):
        attributes.insert(0, node.attr)
        node = node.value
    if isinstance(node, ast.Name):
        return [(node.id, *attributes)]
    return [name for child in ast.iter_child_nodes(node) for name in _dotted_names(child)]


def _decorators(statement: ast.stmt) -> list[str]:
    """Return the last word of each decorator's name."""
    texts = map(ast.unparse, getattr(statement, "decorator_list", ()))
    return [text.partition("(")[0].rpartition(".")[2] for text in texts]


def _imports(tree: ast.Module, package: str) -> dict[str, list[str]]:
    """Imports inside functions and blocks count too."""
    paths = defaultdict(list)
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            parent = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                paths[alias.asname or alias.name].append(f"{parent}.{alias.name}")
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                paths[alias.asname or top].append(alias.name if alias.asname else top)
    return dict(paths)
