// Where the matrix instructions keep their elements, from AMD's matrix instruction calculator.
//
// A lane's elements are numbered from the low bits of its first register. A layout says, for each
// bit of the lane and then of that number, which bit of the row i, the column j, the inner index k
// or the block b it is. So in F_16X16X16, lane 17's element 2 is A[1][6]. B is as A, with i for the
// column. Lanes that differ only in a bit marked `--` hold the same.
#ifndef AMDSIM_TEST_MATRIX_LAYOUTS_H
#define AMDSIM_TEST_MATRIX_LAYOUTS_H

// CDNA's factors, A and B.
#define F_4X4X1_16B "i0 i1 b0 b1 b2 b3"
#define F_4X4X2_16B "i0 i1 b0 b1 b2 b3 k0"
#define F_4X4X4_16B "i0 i1 b0 b1 b2 b3 k0 k1"
#define F_4X4X4_4B "i0 i1 b0 b1 k0 k1"
#define F_16X16X1_4B "i0 i1 i2 i3 b0 b1"
#define F_16X16X2_4B "i0 i1 i2 i3 b0 b1 k0"
#define F_16X16X4_4B "i0 i1 i2 i3 b0 b1 k0 k1"
#define F_16X16X4 "i0 i1 i2 i3 k0 k1"
#define F_16X16X8 "i0 i1 i2 i3 k1 k2 k0"
#define F_16X16X16 "i0 i1 i2 i3 k2 k3 k0 k1"
#define F_16X16X32 "i0 i1 i2 i3 k3 k4 k0 k1 k2"
#define F_32X32X1_2B "i0 i1 i2 i3 i4 b0"
#define F_32X32X2_2B "i0 i1 i2 i3 i4 b0 k0"
#define F_32X32X4_2B "i0 i1 i2 i3 i4 b0 k0 k1"
#define F_32X32X2 "i0 i1 i2 i3 i4 k0"
#define F_32X32X4 "i0 i1 i2 i3 i4 k1 k0"
#define F_32X32X8 "i0 i1 i2 i3 i4 k2 k0 k1"
#define F_32X32X16 "i0 i1 i2 i3 i4 k3 k0 k1 k2"
// The calculator does not know gfx950. These two continue the series.
#define F_16X16X64 "i0 i1 i2 i3 k4 k5 k0 k1 k2 k3"
#define F_32X32X32 "i0 i1 i2 i3 i4 k4 k0 k1 k2 k3"

// CDNA's results, C and D.
#define R_4X4_16B "j0 j1 b0 b1 b2 b3 i0 i1"
#define R_16X16_4B "j0 j1 j2 j3 i2 i3 i0 i1 b0 b1"
#define R_16X16 "j0 j1 j2 j3 i2 i3 i0 i1"
#define R_32X32_2B "j0 j1 j2 j3 j4 i2 i0 i1 i3 i4 b0"
#define R_32X32 "j0 j1 j2 j3 j4 i2 i0 i1 i3 i4"
#define R_4X4_4B_DOUBLE "j0 j1 b0 b1 i0 i1"
#define R_16X16_DOUBLE "j0 j1 j2 j3 i0 i1 i2 i3"

// RDNA with 32 lanes.
#define F_RDNA3 "i0 i1 i2 i3 -- k0 k1 k2 k3"
#define R_RDNA3 "j0 j1 j2 j3 i0 i1 i2 i3"
#define F_RDNA4_FLOAT "i0 i1 i2 i3 k2 k0 k1 k3"
#define F_RDNA4_INTEGER "i0 i1 i2 i3 k3 k0 k1 k2"
#define F_RDNA4_16X16X32 "i0 i1 i2 i3 k4 k0 k1 k2 k3"
#define R_RDNA4 "j0 j1 j2 j3 i3 i0 i1 i2"

#endif
