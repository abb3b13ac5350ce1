"""Keeping a long-running process at one size."""

import ctypes
import gc
import platform

import pyarrow as pa


def release_memory() -> None:
    """Give back what a replaced index took, which the allocators would otherwise keep."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()  # what is left stays, so no collection during a turn need search it
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
