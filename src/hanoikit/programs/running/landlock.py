"""Confining a process with Linux's Landlock, which needs no privileges."""

import sys
from contextlib import suppress
from functools import cache

from hanoikit.programs.running.launch import Rights


@cache
def has_landlock() -> bool:
    if sys.platform != "linux":
        return False
    import landlockpy

    with suppress(OSError):  # A container may forbid even the question.
        return landlockpy.supported()
    return False


def restrict_to(rights: Rights) -> None:
    """From now on, this process and all that it starts have only these rights, and no network."""
    from landlockpy import AccessFS, Ruleset, Scope

    read_file = AccessFS.READ_FILE | AccessFS.EXECUTE
    write_file = read_file | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
    write_folder = ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK)
    with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as ruleset:
        for paths, for_a_file, for_a_folder in (
            (rights.readable, read_file, read_file | AccessFS.READ_DIR),
            (rights.writable, write_file, write_folder),
        ):
            for path in paths:
                with suppress(FileNotFoundError):
                    ruleset.allow_path(path, for_a_folder if path.is_dir() else for_a_file)
        ruleset.restrict()
