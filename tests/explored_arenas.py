"""Explores the built-in arenas anew. Run it after a change to them, to movement or to routes."""

from brainworks.arena.library import builtin_names, load_arena
from brainworks.nav.derive import explore_arena
from brainworks.nav.explored import FOLDER, explored_file, write_explored

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    explored = {arena: explore_arena(arena) for arena in map(load_arena, builtin_names())}
    for stale in set(FOLDER.iterdir()) - set(map(explored_file, explored)):
        stale.unlink()
    for arena, found in explored.items():
        write_explored(explored_file(arena), found)
