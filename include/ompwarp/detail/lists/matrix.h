// The one table of fragments, for C, C++ and Fortran: X(m, n, k, tag, C type, use).
#ifndef OMPWARP_LISTS_MATRIX_H
#define OMPWARP_LISTS_MATRIX_H

// clang-format off
#define OMPW_MMA_THREE_SHAPES(X, ...) \
  X(16, 16, 16, __VA_ARGS__) X(32, 8, 16, __VA_ARGS__) X(8, 32, 16, __VA_ARGS__)
#define OMPW_MMA_OPERANDS(X, ...)                             \
  OMPW_MMA_THREE_SHAPES(X, f16, ompw_half, __VA_ARGS__)       \
  OMPW_MMA_THREE_SHAPES(X, bf16, ompw_bfloat16, __VA_ARGS__)  \
  OMPW_MMA_THREE_SHAPES(X, i8, signed char, __VA_ARGS__)      \
  OMPW_MMA_THREE_SHAPES(X, u8, unsigned char, __VA_ARGS__)    \
  X(16, 16, 32, e4m3, ompw_e4m3, __VA_ARGS__)                 \
  X(16, 16, 32, e5m2, ompw_e5m2, __VA_ARGS__)                 \
  X(16, 16, 8, tf32, float, __VA_ARGS__)                      \
  X(16, 16, 8, f64, double, __VA_ARGS__)                      \
  X(8, 8, 4, f64, double, __VA_ARGS__)
#define OMPW_MMA_SUMS(X, ...)                                 \
  OMPW_MMA_THREE_SHAPES(X, f16, ompw_half, __VA_ARGS__)       \
  OMPW_MMA_THREE_SHAPES(X, f32, float, __VA_ARGS__)           \
  OMPW_MMA_THREE_SHAPES(X, i32, int, __VA_ARGS__)             \
  X(16, 16, 32, f32, float, __VA_ARGS__)                      \
  X(16, 16, 8, f32, float, __VA_ARGS__)                       \
  X(16, 16, 8, f64, double, __VA_ARGS__)                      \
  X(8, 8, 4, f64, double, __VA_ARGS__)
#define OMPW_MMA_FRAGMENTS(X) \
  OMPW_MMA_OPERANDS(X, a) OMPW_MMA_OPERANDS(X, b) OMPW_MMA_SUMS(X, c)
// clang-format on

#endif
