// Numbers as digits. Those of a real are exact, so each rounding is right.
#include "runtime.h"

typedef struct digits {
  int count;
  char text[68]; // a sign and 64 bits
} digits;

// With at least `fewest` digits. Other bases than 10 show the bits.
SHARED void spell_integer(digits *result, int64_t value, unsigned base, int fewest) {
  bool is_negative = base == 10 && value < 0;
  uint64_t rest = is_negative ? -(uint64_t)value : (uint64_t)value;
  int count = 0;
  for (uint64_t left = rest; left; left /= base)
    count++;
  result->count = is_negative + (int)larger(count, smaller(fewest, 64));
  result->text[0] = '-';
  for (int i = result->count; i-- > is_negative; rest /= base)
    result->text[i] = "0123456789ABCDEF"[rest % base];
}

// 0.DIGITS times 10 to the `point`, with no 0 at either end; no digits for zero.
enum { MOST_DIGITS = 776 };
typedef struct decimal {
  int count, point;
  char digit[MOST_DIGITS];
} decimal;

static int digit_of(const decimal *number, int index) {
  return index >= 0 && index < number->count ? number->digit[index] : 0;
}

// Of mantissa times 2 to the `exponent`. A halving is a product with 5, and a step of the point.
SHARED void expand(decimal *result, uint64_t mantissa, int exponent) {
  enum { STEPS_AT_ONCE = 12 };
  char *digit = result->digit; // the last one first, until the end
  int count = 0, zeros = 0;
  for (; mantissa; mantissa /= 10)
    digit[count++] = (char)(mantissa % 10);
  for (int left = exponent < 0 ? -exponent : exponent; left > 0;) {
    uint32_t factor = 1, carry = 0;
    for (int step = 0; step < STEPS_AT_ONCE && left > 0; step++, left--)
      factor *= exponent < 0 ? 5 : 2;
    for (int i = 0; i < count || carry; i++, carry /= 10) {
      carry += i < count ? digit[i] * factor : 0;
      digit[i] = (char)(carry % 10);
      count = (int)larger(count, i + 1);
    }
  }
  while (zeros < count && !digit[zeros])
    zeros++;
  for (int i = 0, j = count - 1; i < j; i++, j--) {
    char last = digit[i];
    digit[i] = digit[j], digit[j] = last;
  }
  result->count = count - zeros, result->point = count ? count + (int)smaller(exponent, 0) : 0;
}

// Keeps `count` digits; a tie goes to the even one.
SHARED void round_to(decimal *number, int count) {
  if (count >= number->count)
    return;
  int next = digit_of(number, count);
  bool goes_up =
      next > 5 || (next == 5 && (number->count > count + 1 || digit_of(number, count - 1) % 2));
  count = (int)larger(count, 0);
  while (count && number->digit[count - 1] == (goes_up ? 9 : 0))
    count--;
  if (goes_up && !count)
    number->digit[count++] = 0, number->point++;
  if (goes_up)
    number->digit[count - 1]++;
  number->count = count, number->point = count ? number->point : 0;
}

// A finite real of either kind, without its sign.
typedef struct binary {
  uint64_t mantissa;
  int exponent;
} binary;

static binary binary_of(double value, bool is_single) {
  int bits = is_single ? __FLT_MANT_DIG__ - 1 : __DBL_MANT_DIG__ - 1;
  uint64_t all = is_single ? __builtin_bit_cast(uint32_t, __builtin_fabsf((float)value))
                           : __builtin_bit_cast(uint64_t, __builtin_fabs(value));
  int biased = (int)(all >> bits),
      least = (is_single ? __FLT_MIN_EXP__ : __DBL_MIN_EXP__) - 1 - bits;
  return (binary){(all & ((1ULL << bits) - 1)) | (uint64_t)(biased > 0) << bits,
                  least + (int)larger(biased - 1, 0)};
}

// The fewest digits that read back as the same number: those that the midpoints to its two
// neighbours have in common, and one between theirs.
SHARED void shorten(decimal *result, binary value, decimal *low) {
  expand(result, value.mantissa ? 2 * value.mantissa + 1 : 0, value.exponent - 1);
  if (!value.mantissa)
    return;
  bool is_power = !(value.mantissa & (value.mantissa - 1)); // the next lower number is nearer
  expand(low, 4 * value.mantissa - (is_power ? 1 : 2), value.exponent - 2);
  int last = 0, shift = result->point - low->point;
  while (digit_of(result, last) == digit_of(low, last - shift))
    last++;
  result->digit[last] -= (result->digit[last] - digit_of(low, last - shift)) / 2;
  result->count = last + 1;
}
