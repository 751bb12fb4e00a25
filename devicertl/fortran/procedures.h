// What procedures.c and generate_module.c add to the C lists.
#ifndef OMPWARP_FORTRAN_PROCEDURES_H
#define OMPWARP_FORTRAN_PROCEDURES_H

#include <ompwarp/detail/lists/cooperative.h>
#include <ompwarp/detail/lists/matrix.h>

// Drops the unsigned entries of a list.
#define SKIP(...)

// clang-format off

// Fortran passes these types by address. X(type, the C type that moves it).
#define COMPOSITE_TYPES(X) \
  X(i32x4, i32x4) X(i64x2, i64x2) \
  X(f16x2, f16x2) X(f32x4, f32x4) X(f64x2, f64x2) \
  X(devptr, address)
#define COMPLEX_TYPES(X) X(c32, f32x2) X(c64, f64x2)

// What tma_bulk_load takes. X(tag, declaration, bytes).
#define BULK_TYPES(X) \
  X(i32, "integer(4)", 4) X(i64, "integer(8)", 8) X(f16, "real(2)", 2) X(f32, "real(4)", 4) \
  X(f64, "real(8)", 8) X(c32, "complex(4)", 8) X(c64, "complex(8)", 16)

// X(m, n, k, the tag of A and B, that of D, that of C).
#define MATRIX_PRODUCTS(X) \
  OMPW_MMA_THREE_SHAPES(X, f16, f16, f16)  OMPW_MMA_THREE_SHAPES(X, f16, f16, f32) \
  OMPW_MMA_THREE_SHAPES(X, f16, f32, f16)  OMPW_MMA_THREE_SHAPES(X, f16, f32, f32) \
  OMPW_MMA_THREE_SHAPES(X, bf16, f32, f32) \
  OMPW_MMA_THREE_SHAPES(X, i8, i32, i32)   OMPW_MMA_THREE_SHAPES(X, u8, i32, i32) \
  X(16, 16, 32, e4m3, f32, f32) X(16, 16, 32, e5m2, f32, f32) X(16, 16, 8, tf32, f32, f32) \
  X(16, 16, 8, f64, f64, f64)   X(8, 8, 4, f64, f64, f64)

// clang-format on

#endif
