"""glibc hands large blocks back to the kernel as soon as they are freed, so each step would fault
all its activations in afresh. On a CPU that is a quarter of the step's time.
"""

import ctypes
import platform

# From <malloc.h>.
M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4


def keep_freed_memory() -> None:
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_MAX, 0)
        libc.mallopt(M_TRIM_THRESHOLD, 2**31 - 1)
