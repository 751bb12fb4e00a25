// Fortran's runtime library for the GPUs of one vendor, as one translation unit. The functions have
// the names and the parameters of flang's own, so its code calls them unchanged.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "allocate.c"
#include "assign.c"
#include "character.c"
#include "decimal.c"
#include "format.c"
#include "reduce.c"
#include "saved.c"
#include "transform.c"

#include "print.c"
#include "stop.c"
// NOLINTEND(bugprone-suspicious-include)

// numeric.inc defines the functions of one kind of real.
#define real double
#define KIND(function) RUNTIME(function##8)
#define KIND_TO(function, result) RUNTIME(function##8_##result)
#define NAME(function) function
#define REAL(property) __DBL_##property##__
#define DIVIDE __divdc3
#define POWER(exponent) __ompw_complex__FortranAzpow##exponent
#include "numeric.inc"

#define real float
#define KIND(function) RUNTIME(function##4)
#define KIND_TO(function, result) RUNTIME(function##4_##result)
#define NAME(function) function##f
#define REAL(property) __FLT_##property##__
#define DIVIDE __divsc3
#define POWER(exponent) __ompw_complex__FortranAcpow##exponent
#include "numeric.inc"
