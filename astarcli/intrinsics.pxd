from libc.math cimport INFINITY, sqrt
from libc.stdint cimport uint64_t

ctypedef long long Index

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int __builtin_ctzll(unsigned __int64 w) { unsigned long i; _BitScanForward64(&i, w); return i; }
    #define __builtin_prefetch(address) ((void)(address))
    #endif
    """
    int trailing_zeros "__builtin_ctzll" (uint64_t word) noexcept nogil
    void prefetch "__builtin_prefetch" (const void* address) noexcept nogil

cdef extern from "Python.h":
    int check_signals "PyErr_CheckSignals" () except -1
