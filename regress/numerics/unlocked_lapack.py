"""LAPACK's ``dtpqrt`` without Python's global lock, so that threads can reduce blocks side by side.

``scipy.linalg.lapack`` holds the lock. ``scipy.linalg.cython_lapack`` publishes the address of the
same routine, and ctypes lets go of the lock while it runs.
"""

import ctypes
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray


@cache
def _routine() -> Callable[..., None] | None:
    """None if this build's LAPACK does not take plain C integers."""
    from scipy.linalg import cython_lapack

    capsule, api = cython_lapack.__pyx_capi__["dtpqrt"], ctypes.pythonapi
    name_of = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(("PyCapsule_GetName", api))
    address_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
        ("PyCapsule_GetPointer", api)
    )
    signature = name_of(capsule)
    if not signature.startswith(b"void (int *, int *, int *, int *,"):
        return None
    return ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 12)(address_of(capsule, signature))


def tpqrt_in_place(panel: int, triangle: NDArray[np.float64], block: NDArray[np.float64]) -> bool:
    """Fold `block` into `triangle`, if both can be handed to LAPACK as they are."""
    rows, size = block.shape
    routine = _routine()
    is_ready = all(
        a.dtype == np.float64 and a.flags.f_contiguous and a.flags.behaved
        for a in (triangle, block)
    )
    if routine is None or not is_ready or triangle.shape != (size, size):
        return False
    m, n, zero, nb, info = (ctypes.byref(ctypes.c_int(i)) for i in (rows, size, 0, panel, 0))
    reflectors, work = np.empty((2, panel * size))
    a, b = triangle.ctypes.data, block.ctypes.data
    routine(m, n, zero, nb, a, n, b, m, reflectors.ctypes.data, nb, work.ctypes.data, info)
    return True
