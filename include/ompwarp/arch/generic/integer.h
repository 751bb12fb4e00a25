// Portable integer primitives.
#ifndef OMPWARP_ARCH_GENERIC_INTEGER_H
#define OMPWARP_ARCH_GENERIC_INTEGER_H

OMPW_INLINE unsigned ompw_arch_permute_bytes(unsigned low, unsigned high, unsigned selector) {
  unsigned long long bytes = (unsigned long long)high << 32 | low;
  unsigned result = 0;
  for (unsigned i = 0; i < 4; ++i)
    result |= (unsigned)(bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  return result;
}

OMPW_INLINE unsigned ompw_arch_funnel_left(unsigned low, unsigned high, unsigned count,
                                           bool clamp) {
  unsigned long long both = (unsigned long long)high << 32 | low;
  return clamp && count >= 32 ? low : (unsigned)(both << count % 32 >> 32);
}

OMPW_INLINE unsigned ompw_arch_funnel_right(unsigned low, unsigned high, unsigned count,
                                            bool clamp) {
  unsigned long long both = (unsigned long long)high << 32 | low;
  return clamp && count >= 32 ? high : (unsigned)(both >> count % 32);
}

OMPW_INLINE unsigned ompw_arch_sad(bool is_signed, unsigned a, unsigned b, unsigned sum) {
  bool greater = is_signed ? (int)a > (int)b : a > b;
  return (greater ? a : b) - (greater ? b : a) + sum;
}

OMPW_INLINE unsigned ompw_arch_dot4(bool is_signed, unsigned a, unsigned b, unsigned sum) {
  ompw_lanes bytes = is_signed ? OMPW_LANES_S8 : OMPW_LANES_U8;
  for (unsigned i = 0; i < 4; ++i)
    sum += ompw_lanes_get(bytes, a, i) * ompw_lanes_get(bytes, b, i);
  return sum;
}

OMPW_INLINE unsigned ompw_arch_dot2(bool is_signed, bool high, unsigned a, unsigned b,
                                    unsigned sum) {
  for (unsigned i = 0; i < 2; ++i)
    sum += ompw_lanes_get(is_signed ? OMPW_LANES_S16 : OMPW_LANES_U16, a, i) *
           ompw_lanes_get(is_signed ? OMPW_LANES_S8 : OMPW_LANES_U8, b, high ? i + 2 : i);
  return sum;
}

OMPW_INLINE unsigned ompw_arch_lanes_sum(ompw_lanes lanes, bool subtract, bool saturate, unsigned a,
                                         unsigned b) {
  return ompw_lanes_sum(lanes, subtract, saturate, a, b);
}

OMPW_INLINE unsigned ompw_arch_byte_distances(bool is_signed, unsigned a, unsigned b) {
  return ompw_lanes_distance(is_signed ? OMPW_LANES_S8 : OMPW_LANES_U8, a, b);
}

OMPW_INLINE unsigned ompw_arch_byte_sad(bool is_signed, unsigned a, unsigned b) {
  return ompw_arch_dot4(false, ompw_arch_byte_distances(is_signed, a, b),
                        ompw_lanes_bottom(OMPW_LANES_U8), 0);
}

#endif
