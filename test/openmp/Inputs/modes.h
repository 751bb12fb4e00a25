// For tests that stamp out one kernel in several forms.
#ifndef OMPWARP_TEST_MODES_H
#define OMPWARP_TEST_MODES_H

#define PRAGMA(...) _Pragma(#__VA_ARGS__)

// OpenMPOpt cannot run this on every thread, so a kernel that calls it stays generic.
static inline void stay_generic(void) { __asm__ volatile(""); }

#endif
