// The arguments on which functions are recorded and tested: every pair of edge values first, then
// seeded values that favour ties, cancellation and the ends of each range. Any change here needs a
// new recording.
#ifndef OMPWARP_RECORD_INPUTS_H
#define OMPWARP_RECORD_INPUTS_H

#include "functions.h"

// The deep run begins as the quick one does, and covers every value of a single 16-bit argument.
enum { QUICK_COUNT = 3072, DEEP_COUNT = 1 << 18, EDGE_COUNT = 42 };

// SplitMix64.
static inline uint64_t next_random(uint64_t *state) {
  uint64_t z = *state += 0x9e3779b97f4a7c15ULL;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebULL;
  return z ^ (z >> 31);
}

static inline int random_below(uint64_t *state, int limit) {
  return (int)((next_random(state) >> 32) * (uint64_t)limit >> 32);
}

static inline uint64_t low_bits(int count) { return count == 0 ? 0 : ~0ULL >> (64 - count); }
static inline int fraction_bits(const value_type *type) {
  return type->width - type->exponent_bits - 1;
}
static inline uint64_t infinity_bits(const value_type *type) {
  return low_bits(type->exponent_bits) << fraction_bits(type);
}

// 2^exponent; past either end of the normal range, the nearest binade or the subnormals.
static inline uint64_t power_of_two(const value_type *type, int exponent) {
  int bias = (1 << (type->exponent_bits - 1)) - 1;
  int biased = exponent < -bias ? 0 : exponent > bias ? 2 * bias : exponent + bias;
  return (uint64_t)biased << fraction_bits(type);
}

static inline uint64_t real_edge(const value_type *type, int index) {
  uint64_t normal = 1ULL << fraction_bits(type), infinity = infinity_bits(type);
  uint64_t one = power_of_two(type, 0), two = one + normal, limit = power_of_two(type, 31);
  // clang-format off
  const uint64_t magnitudes[EDGE_COUNT / 2] = {
      0, 1, normal - 1, normal, one - normal, one - 1, one, one + 1, one + normal / 2,
      two + normal / 4, two + normal / 2, power_of_two(type, 16), limit - 1, limit,
      power_of_two(type, 32), power_of_two(type, 63), power_of_two(type, 64), infinity - 1, infinity,
      infinity + 1, infinity + normal / 2};
  // clang-format on
  return magnitudes[index / 2] | (uint64_t)(index % 2) << (type->width - 1);
}

static inline uint64_t integer_edge(const value_type *type, int index) {
  uint64_t top = 1ULL << (type->width - 1);
  // clang-format off
  const uint64_t values[EDGE_COUNT / 2] = {
      0, 1, 2, 31, 32, 33, 64, 0x7f, 0x80, 0x101, 0x801, 0x8000, 0xffef, 0xfff0, 0x800000, 0x1000001,
      0x8000800080008000, 0x8080808080808080, (1ULL << 53) + 1, top - 2, top - 1};
  // clang-format on
  return index % 2 ? ~values[index / 2] : values[index / 2];
}

static inline uint64_t edge(const value_type *type, int index) {
  return type->exponent_bits ? real_edge(type, index) : integer_edge(type, index);
}

// Random bits, half of the time ending in a long run of zeros or ones, or just past one.
static inline uint64_t random_pattern(uint64_t *state, int width) {
  uint64_t bits = next_random(state);
  if (random_below(state, 2)) {
    bits <<= random_below(state, width + 1) % 64;
    bits += (uint64_t)(random_below(state, 4) - 1) % 2 * (uint64_t)(random_below(state, 3) - 1);
  }
  return bits & low_bits(width);
}

static inline uint64_t random_real(const value_type *type, uint64_t *state) {
  // Near 1; the range of half and of the integers; the range of float; then each end of the type's.
  int bias = (1 << (type->exponent_bits - 1)) - 1;
  const int lowest[] = {-3, -3, -12, -27, -152, -bias, -bias - 2, bias - 2, -bias / 2 - 4};
  const int count[] = {6, 6, 24, 94, 282, 2 * bias + 1, 8, 3, 6};
  int range = random_below(state, sizeof lowest / sizeof *lowest);
  uint64_t bits = power_of_two(type, lowest[range] + random_below(state, count[range]));
  bits |= random_pattern(state, fraction_bits(type));
  return bits | next_random(state) << (type->width - 1);
}

static inline uint64_t random_integer(const value_type *type, uint64_t *state) {
  static const uint8_t byte_edges[] = {0, 1, 2, 0x7f, 0x80, 0x81, 0xfe, 0xff};
  uint64_t bits = 0;
  switch (random_below(state, 6)) {
  case 0:
    return (uint64_t)(random_below(state, 80) - 20);
  case 1:
    for (int i = 0; i < 8; ++i)
      bits = bits << 8 | byte_edges[random_below(state, sizeof byte_edges)];
    return bits;
  case 2:
  case 3:
    bits = random_pattern(state, 1 + random_below(state, type->width));
    return random_below(state, 2) ? bits : -bits;
  default:
    return random_pattern(state, type->width);
  }
}

// `earlier` is the same value of the argument before; a near copy of it makes sums cancel.
static inline uint64_t random_value(const value_type *type, uint64_t earlier, uint64_t *state) {
  switch (random_below(state, 12)) {
  case 0:
  case 1:
    return edge(type, random_below(state, EDGE_COUNT));
  case 2:
    earlier += (uint64_t)(random_below(state, 5) - 2);
    return earlier ^ next_random(state) << (type->width - 1);
  default:
    return type->exponent_bits ? random_real(type, state) : random_integer(type, state);
  }
}

static inline arguments make_arguments(int number, int index) {
  const value_type *const *types = functions[number].parameters;
  arguments made = {{0}};
  uint64_t state = (uint64_t)index << 32;
  int edge_pairs = types[1] ? EDGE_COUNT * EDGE_COUNT : EDGE_COUNT;
  for (int i = 0; i < MAX_ARITY && types[i]; ++i) {
    const value_type *type = types[i];
    for (int part = 0; part < type->count; ++part) {
      int shift = part * type->width;
      uint64_t value = random_value(type, i > 0 ? made.of[i - 1] >> shift : 0, &state);
      if (index < edge_pairs && i < 2 && part == 0)
        value = edge(type, i == 0 ? index % EDGE_COUNT : index / EDGE_COUNT);
      if (index >= QUICK_COUNT && !types[1] && type->width == 16 && part == 0)
        value = (uint64_t)index;
      made.of[i] |= (value & low_bits(type->width)) << shift;
    }
  }
  return made;
}

#endif
