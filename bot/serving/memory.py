"""Keeping a long-running process at one size."""

import ctypes
import gc
import os
import platform

ARENAS = 1  # under the GIL, threads seldom allocate at once, and each further arena keeps its own peak for good
OBJECTS_A_COLLECTION = 100_000

_M_ARENA_MAX = -8  # from malloc.h


def pool_memory() -> None:
    """Have all threads and Arrow draw on one pool, so that what one frees the next can use. Call it before either."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, ARENAS)
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")


def collect_seldom() -> None:
    """Look for cycles less often: at Python's own rate, it is a quarter of the time that libraries take to load."""
    gc.set_threshold(OBJECTS_A_COLLECTION)


def release_memory() -> None:
    """Give back what a replaced index took, which the allocator would otherwise keep."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()  # what is left stays, so no collection during a turn need search it
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
