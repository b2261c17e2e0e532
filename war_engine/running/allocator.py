"""Keeps a long-lived process small where the C library is glibc. Elsewhere these do nothing."""

import ctypes
import os
import threading
import time
from contextlib import suppress

_GLIBC = None
# Not platform.libc_ver(): it opens Python's own program, which the Microsoft Store's forbids.
with suppress(AttributeError, ValueError, OSError):  # Windows, macOS, musl
    if os.confstr("CS_GNU_LIBC_VERSION"):
        _GLIBC = ctypes.CDLL(None)
_M_ARENA_MAX = -8
_TRIM_SECONDS = 1


def share_one_heap() -> None:
    """Otherwise each thread has its own, and what one has freed is of no use to the next."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def keep_giving_back_free_memory() -> None:
    def trim() -> None:
        while _GLIBC:
            _GLIBC.malloc_trim(0)
            time.sleep(_TRIM_SECONDS)

    threading.Thread(target=trim, daemon=True).start()
