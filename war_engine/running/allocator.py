"""Keeps a long-lived process small where the C library is glibc. Elsewhere these do nothing."""

import ctypes
import platform
import threading
import time

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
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
