"""What Windows does differently. Nothing that only Windows needs is loaded elsewhere."""

import os
import re
import sys
from typing import Any, TextIO

IS_WINDOWS = sys.platform == "win32"

_SHARING_VIOLATION = 32
_VIRTUAL_TERMINAL = 0x0004
_STANDARD_INPUT = -10  # output and error count down from it


def kernel() -> Any:
    """Returns Windows' kernel32 library."""
    import ctypes

    return vars(ctypes)["windll"].kernel32


def expand_path(path: str) -> list[str]:
    """Returns the paths that a pattern matches, or the pattern itself if there are none.

    The shells there leave `~`, `*` and `?` to the program. Brackets are only part of a name.
    """
    from glob import glob

    if os.path.lexists(path):
        return [path]
    path = os.path.expanduser(path) if re.match(r"~($|[/\\])", path) else path
    return sorted(glob(path.replace("[", "[[]"), recursive=True)) or [path]


def quote_argument(argument: str) -> str:
    """Returns the argument in quotes that cmd, PowerShell and the C runtime all read alike."""
    doubled = re.sub(r'(\\+)(?="|$)', r"\1\1", argument).replace('"', '""')
    return f'"{doubled}"'


def console_encoding() -> str:
    """Returns the console's code page, in which cmd writes into a pipe."""
    return f"cp{kernel().GetConsoleOutputCP() or kernel().GetOEMCP()}"


def obeys_escapes(terminal: TextIO) -> bool:
    """Asks the terminal to obey colour codes, and returns whether it will. The classic console must
    be asked."""
    if not IS_WINDOWS:
        return True
    import ctypes

    handle, mode = kernel().GetStdHandle(_STANDARD_INPUT - terminal.fileno()), ctypes.c_ulong()
    return bool(
        kernel().GetConsoleMode(handle, ctypes.pointer(mode))
        and kernel().SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL)
    )


def is_held_open(path: str) -> bool:
    """Whether another program has the file open, which Windows otherwise reports as "access
    denied"."""
    if sys.platform == "win32":
        import _winapi as api

        try:
            api.CloseHandle(api.CreateFile(path, api.GENERIC_READ, 0, 0, api.OPEN_EXISTING, 0, 0))
        except OSError as error:
            return error.winerror == _SHARING_VIOLATION
    return False
