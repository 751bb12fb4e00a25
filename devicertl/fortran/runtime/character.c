// The intrinsics for strings of the default kind.
#include "runtime.h"

LIBC int RUNTIME(CharacterCompareScalar1)(const char *x, const char *y, size_t x_size,
                                          size_t y_size) {
  for (size_t i = 0; i < x_size || i < y_size; i++) {
    unsigned char a = i < x_size ? x[i] : ' ', b = i < y_size ? y[i] : ' ';
    if (a != b)
      return a < b ? -1 : 1;
  }
  return 0;
}

LIBC size_t RUNTIME(LenTrim1)(const char *text, size_t size) {
  while (size && text[size - 1] == ' ')
    size--;
  return size;
}

LIBC size_t RUNTIME(Index1)(const char *text, size_t size, const char *part, size_t length,
                            bool back) {
  for (size_t i = 0; i + length <= size; i++) {
    size_t start = back ? size - length - i : i;
    if (!RUNTIME(CharacterCompareScalar1)(text + start, part, length, length))
      return start + 1;
  }
  return 0;
}

static size_t find_letter(const char *text, size_t size, const char *set, size_t count, bool back,
                          bool is_in_set) {
  for (size_t i = 0; i < size; i++) {
    size_t place = back ? size - 1 - i : i;
    if (!RUNTIME(Index1)(set, count, text + place, 1, false) != is_in_set)
      return place + 1;
  }
  return 0;
}

LIBC size_t RUNTIME(Scan1)(const char *text, size_t size, const char *set, size_t count,
                           bool back) {
  return find_letter(text, size, set, count, back, true);
}

LIBC size_t RUNTIME(Verify1)(const char *text, size_t size, const char *set, size_t count,
                             bool back) {
  return find_letter(text, size, set, count, back, false);
}

// The result has `size` letters, of which letter i is the string's letter (i + first) % its length.
SHARED void rotate(array *result, const array *string, size_t first, size_t size, PLACE) {
  if (string->type != OMPW_TYPE_CHARACTER)
    fail("a GPU has the intrinsics for strings of the default kind only", HERE);
  make_result(result, string->type, size, 0, NULL, HERE);
  for (size_t i = 0; i < size; i++)
    result->base[i] = string->base[(i + first) % string->element];
}

LIBC void RUNTIME(Trim)(array *result, const array *string, PLACE) {
  rotate(result, string, 0, RUNTIME(LenTrim1)(string->base, string->element), HERE);
}

LIBC void RUNTIME(Repeat)(array *result, const array *string, int64_t copies, PLACE) {
  if (copies < 0)
    fail("the NCOPIES of REPEAT is negative", HERE);
  rotate(result, string, 0, (size_t)copies * string->element, HERE);
}

LIBC void RUNTIME(Adjustl)(array *result, const array *string, PLACE) {
  size_t first = RUNTIME(Verify1)(string->base, string->element, " ", 1, false);
  rotate(result, string, first - (first > 0), string->element, HERE);
}

LIBC void RUNTIME(Adjustr)(array *result, const array *string, PLACE) {
  rotate(result, string, RUNTIME(LenTrim1)(string->base, string->element), string->element, HERE);
}
