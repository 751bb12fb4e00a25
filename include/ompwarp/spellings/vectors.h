// CUDA's and HIP's vector types. make_NAME is a function, so that a macro of the program's own may
// have its name.
#ifndef OMPWARP_SPELLINGS_VECTORS_H
#define OMPWARP_SPELLINGS_VECTORS_H

#include "../types.h"
#include "toolkit.h"

typedef ompw_dim3 dim3;

typedef ompw_char1 char1;
typedef ompw_char2 char2;
typedef ompw_char3 char3;
typedef ompw_char4 char4;
OMPW_OVERLOADED char1 make_char1(signed char x) { return ompw_make_char1(x); }
OMPW_OVERLOADED char2 make_char2(signed char x, signed char y) { return ompw_make_char2(x, y); }
OMPW_OVERLOADED char3 make_char3(signed char x, signed char y, signed char z) {
  return ompw_make_char3(x, y, z);
}
OMPW_OVERLOADED char4 make_char4(signed char x, signed char y, signed char z, signed char w) {
  return ompw_make_char4(x, y, z, w);
}

typedef ompw_uchar1 uchar1;
typedef ompw_uchar2 uchar2;
typedef ompw_uchar3 uchar3;
typedef ompw_uchar4 uchar4;
OMPW_OVERLOADED uchar1 make_uchar1(unsigned char x) { return ompw_make_uchar1(x); }
OMPW_OVERLOADED uchar2 make_uchar2(unsigned char x, unsigned char y) {
  return ompw_make_uchar2(x, y);
}
OMPW_OVERLOADED uchar3 make_uchar3(unsigned char x, unsigned char y, unsigned char z) {
  return ompw_make_uchar3(x, y, z);
}
OMPW_OVERLOADED uchar4 make_uchar4(unsigned char x, unsigned char y, unsigned char z,
                                   unsigned char w) {
  return ompw_make_uchar4(x, y, z, w);
}

typedef ompw_short1 short1;
typedef ompw_short2 short2;
typedef ompw_short3 short3;
typedef ompw_short4 short4;
OMPW_OVERLOADED short1 make_short1(short x) { return ompw_make_short1(x); }
OMPW_OVERLOADED short2 make_short2(short x, short y) { return ompw_make_short2(x, y); }
OMPW_OVERLOADED short3 make_short3(short x, short y, short z) { return ompw_make_short3(x, y, z); }
OMPW_OVERLOADED short4 make_short4(short x, short y, short z, short w) {
  return ompw_make_short4(x, y, z, w);
}

typedef ompw_ushort1 ushort1;
typedef ompw_ushort2 ushort2;
typedef ompw_ushort3 ushort3;
typedef ompw_ushort4 ushort4;
OMPW_OVERLOADED ushort1 make_ushort1(unsigned short x) { return ompw_make_ushort1(x); }
OMPW_OVERLOADED ushort2 make_ushort2(unsigned short x, unsigned short y) {
  return ompw_make_ushort2(x, y);
}
OMPW_OVERLOADED ushort3 make_ushort3(unsigned short x, unsigned short y, unsigned short z) {
  return ompw_make_ushort3(x, y, z);
}
OMPW_OVERLOADED ushort4 make_ushort4(unsigned short x, unsigned short y, unsigned short z,
                                     unsigned short w) {
  return ompw_make_ushort4(x, y, z, w);
}

typedef ompw_int1 int1;
typedef ompw_int2 int2;
typedef ompw_int3 int3;
typedef ompw_int4 int4;
OMPW_OVERLOADED int1 make_int1(int x) { return ompw_make_int1(x); }
OMPW_OVERLOADED int2 make_int2(int x, int y) { return ompw_make_int2(x, y); }
OMPW_OVERLOADED int3 make_int3(int x, int y, int z) { return ompw_make_int3(x, y, z); }
OMPW_OVERLOADED int4 make_int4(int x, int y, int z, int w) { return ompw_make_int4(x, y, z, w); }

typedef ompw_uint1 uint1;
typedef ompw_uint2 uint2;
typedef ompw_uint3 uint3;
typedef ompw_uint4 uint4;
OMPW_OVERLOADED uint1 make_uint1(unsigned x) { return ompw_make_uint1(x); }
OMPW_OVERLOADED uint2 make_uint2(unsigned x, unsigned y) { return ompw_make_uint2(x, y); }
OMPW_OVERLOADED uint3 make_uint3(unsigned x, unsigned y, unsigned z) {
  return ompw_make_uint3(x, y, z);
}
OMPW_OVERLOADED uint4 make_uint4(unsigned x, unsigned y, unsigned z, unsigned w) {
  return ompw_make_uint4(x, y, z, w);
}

typedef ompw_long1 long1;
typedef ompw_long2 long2;
typedef ompw_long3 long3;
typedef ompw_long4 long4;
OMPW_OVERLOADED long1 make_long1(long x) { return ompw_make_long1(x); }
OMPW_OVERLOADED long2 make_long2(long x, long y) { return ompw_make_long2(x, y); }
OMPW_OVERLOADED long3 make_long3(long x, long y, long z) { return ompw_make_long3(x, y, z); }
OMPW_OVERLOADED long4 make_long4(long x, long y, long z, long w) {
  return ompw_make_long4(x, y, z, w);
}

typedef ompw_ulong1 ulong1;
typedef ompw_ulong2 ulong2;
typedef ompw_ulong3 ulong3;
typedef ompw_ulong4 ulong4;
OMPW_OVERLOADED ulong1 make_ulong1(unsigned long x) { return ompw_make_ulong1(x); }
OMPW_OVERLOADED ulong2 make_ulong2(unsigned long x, unsigned long y) {
  return ompw_make_ulong2(x, y);
}
OMPW_OVERLOADED ulong3 make_ulong3(unsigned long x, unsigned long y, unsigned long z) {
  return ompw_make_ulong3(x, y, z);
}
OMPW_OVERLOADED ulong4 make_ulong4(unsigned long x, unsigned long y, unsigned long z,
                                   unsigned long w) {
  return ompw_make_ulong4(x, y, z, w);
}

typedef ompw_longlong1 longlong1;
typedef ompw_longlong2 longlong2;
typedef ompw_longlong3 longlong3;
typedef ompw_longlong4 longlong4;
OMPW_OVERLOADED longlong1 make_longlong1(long long x) { return ompw_make_longlong1(x); }
OMPW_OVERLOADED longlong2 make_longlong2(long long x, long long y) {
  return ompw_make_longlong2(x, y);
}
OMPW_OVERLOADED longlong3 make_longlong3(long long x, long long y, long long z) {
  return ompw_make_longlong3(x, y, z);
}
OMPW_OVERLOADED longlong4 make_longlong4(long long x, long long y, long long z, long long w) {
  return ompw_make_longlong4(x, y, z, w);
}

typedef ompw_ulonglong1 ulonglong1;
typedef ompw_ulonglong2 ulonglong2;
typedef ompw_ulonglong3 ulonglong3;
typedef ompw_ulonglong4 ulonglong4;
OMPW_OVERLOADED ulonglong1 make_ulonglong1(unsigned long long x) { return ompw_make_ulonglong1(x); }
OMPW_OVERLOADED ulonglong2 make_ulonglong2(unsigned long long x, unsigned long long y) {
  return ompw_make_ulonglong2(x, y);
}
OMPW_OVERLOADED ulonglong3 make_ulonglong3(unsigned long long x, unsigned long long y,
                                           unsigned long long z) {
  return ompw_make_ulonglong3(x, y, z);
}
OMPW_OVERLOADED ulonglong4 make_ulonglong4(unsigned long long x, unsigned long long y,
                                           unsigned long long z, unsigned long long w) {
  return ompw_make_ulonglong4(x, y, z, w);
}

typedef ompw_float1 float1;
typedef ompw_float2 float2;
typedef ompw_float3 float3;
typedef ompw_float4 float4;
OMPW_OVERLOADED float1 make_float1(float x) { return ompw_make_float1(x); }
OMPW_OVERLOADED float2 make_float2(float x, float y) { return ompw_make_float2(x, y); }
OMPW_OVERLOADED float3 make_float3(float x, float y, float z) { return ompw_make_float3(x, y, z); }
OMPW_OVERLOADED float4 make_float4(float x, float y, float z, float w) {
  return ompw_make_float4(x, y, z, w);
}

typedef ompw_double1 double1;
typedef ompw_double2 double2;
typedef ompw_double3 double3;
typedef ompw_double4 double4;
OMPW_OVERLOADED double1 make_double1(double x) { return ompw_make_double1(x); }
OMPW_OVERLOADED double2 make_double2(double x, double y) { return ompw_make_double2(x, y); }
OMPW_OVERLOADED double3 make_double3(double x, double y, double z) {
  return ompw_make_double3(x, y, z);
}
OMPW_OVERLOADED double4 make_double4(double x, double y, double z, double w) {
  return ompw_make_double4(x, y, z, w);
}

#endif
