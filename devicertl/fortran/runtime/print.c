// PRINT, and WRITE to standard output or error, as flang's own runtime spells them. Both go to
// printf.
#include "runtime.h"

enum { ERROR_UNIT = 0, OUTPUT_UNIT = 6, LIST_COLUMNS = 79, FIELD_BYTES = 400 };

LIBC statement *RUNTIME(ioBeginExternalFormattedOutput)(const char *format, size_t size,
                                                        const array *described, int unit, PLACE) {
  if (described || (unit != OUTPUT_UNIT && unit != ERROR_UNIT))
    fail("a GPU writes only to standard output, with a format that is one string", HERE);
  statement *io = allocate(sizeof *io, HERE);
  __builtin_memset(io, 0, offsetof(statement, text));
  io->file = file, io->line = line, io->format = format, io->format_size = (int)size;
  return io;
}

LIBC statement *RUNTIME(ioBeginExternalListOutput)(int unit, PLACE) {
  return RUNTIME(ioBeginExternalFormattedOutput)(NULL, 0, NULL, unit, HERE);
}

// The host prints all that is pending by the end of the region.
LIBC statement *RUNTIME(ioBeginFlush)(int unit, PLACE) { return NULL; }
LIBC void RUNTIME(ioEnableHandlers)(statement *io, bool stat, bool error, bool end, bool record,
                                    bool message) {}

LIBC bool RUNTIME(ioSetAdvance)(statement *io, const char *answer, size_t size) {
  io->stays_on_line = *answer == 'n' || *answer == 'N';
  return true;
}

LIBC int RUNTIME(ioEndIoStatement)(statement *io) {
  if (!io)
    return 0;
  if (io->format)
    follow_format(io, false);
  emit(io, '\n', !io->stays_on_line);
  flush(io);
  __ompw_array_free(io);
  return 0;
}

// `letters` are the descriptors that suit the item.
SHARED edit next_edit(statement *io, const char *letters) {
  if (!io->format)
    return (edit){0, 0, ABSENT, ABSENT};
  follow_format(io, true);
  while (*letters != io->current.letter)
    if (!*letters++)
      fail("an edit descriptor of this format does not suit its item", io->file, io->line);
  return io->current;
}

// Right in its width, or stars if it does not fit; in a list, after a blank.
SHARED void emit_field(statement *io, const char *text, int size, int width) {
  if (!io->format) {
    emit(io, '\n', io->column && io->column + 1 + size > LIST_COLUMNS);
    emit(io, ' ', 1);
  }
  io->follows_text = false;
  bool fits = width <= 0 || size <= width;
  emit(io, fits ? ' ' : '*', fits ? width - size : width);
  emit_text(io, text, fits ? size : 0);
}

SHARED void print_integer(statement *io, int64_t value, size_t bytes) {
  edit how = next_edit(io, "IGBOZ");
  unsigned base = how.letter == 'B' ? 2 : how.letter == 'O' ? 8 : how.letter == 'Z' ? 16 : 10;
  digits number;
  spell_integer(&number,
                base == 10 ? value : (int64_t)((uint64_t)value & ~0ULL >> (64 - 8 * bytes)), base,
                how.places == ABSENT || how.letter == 'G' ? 1 : how.places);
  char text[sizeof number.text + 1] = "+";
  bool has_plus = io->shows_plus && base == 10 && value >= 0;
  copy_bytes(text + has_plus, number.text, (size_t)number.count);
  emit_field(io, text, number.count + has_plus, how.width);
}

typedef struct field {
  int size;
  char text[FIELD_BYTES];
} field;

static void add(field *to, char letter) {
  if (to->size < FIELD_BYTES)
    to->text[to->size++] = letter;
}

static void add_text(field *to, const char *text, int size) {
  for (int i = 0; i < size; i++)
    add(to, text[i]);
}

// The digits with `before` of them ahead of the point. `room` is what the width leaves for these.
static void add_digits(field *to, const decimal *number, int before, int places, int room) {
  if (before <= 0 && (room > places + 1 || !places))
    add(to, '0');
  for (int i = (int)smaller(before, 0); i < before + places; i++) {
    if (i == before)
      add(to, '.');
    add(to, (char)('0' + digit_of(number, i)));
  }
  if (!places)
    add(to, '.');
}

static void add_scientific(field *to, decimal *number, edit how, int scale) {
  int places = how.places - (int)larger(scale - 1, 0);
  round_to(number, scale + places);
  int exponent = number->count ? number->point - scale : 0;
  digits power;
  spell_integer(&power, exponent < 0 ? -exponent : exponent, 10,
                how.exponent_digits == ABSENT ? 2 : how.exponent_digits);
  bool has_letter = how.exponent_digits != ABSENT || power.count == 2 || !how.width;
  add_digits(to, number, scale, places, how.width - to->size - has_letter - 1 - power.count);
  add_text(to, how.letter == 'D' ? "D" : "E", has_letter);
  add(to, exponent < 0 ? '-' : '+');
  add_text(to, power.text, power.count);
}

// Returns the blanks that follow it within its width.
SHARED int add_real(field *to, const statement *io, edit how, double value, bool is_single) {
  if (__builtin_isnan(value)) {
    add_text(to, "NaN", 3);
    return 0;
  }
  bool is_negative = __builtin_signbit(value);
  add_text(to, is_negative ? "-" : "+", is_negative || io->shows_plus);
  if (__builtin_isinf(value)) {
    add_text(to, "Inf", 3);
    return 0;
  }
  decimal *number = allocate(2 * sizeof *number, io->file, io->line);
  binary exact = binary_of(value, is_single);
  int blanks = 0;
  if (how.places == ABSENT) {
    shorten(number, exact, number + 1);
    how.places = (int)larger(number->count - 1, 0);
    if (number->point < 0 || number->point > (is_single ? __FLT_DIG__ : __DBL_DIG__))
      add_scientific(to, number, how, 1);
    else
      add_digits(to, number, number->point, (int)larger(number->count - number->point, 0), 0);
  } else {
    expand(number, exact.mantissa, exact.exponent);
    number[1] = *number;
    round_to(&number[1], how.places);
    int before = number->count ? number[1].point : 1;
    if (how.letter == 'G' && before >= 0 && before <= how.places) {
      blanks = !how.width ? 0 : how.exponent_digits == ABSENT ? 4 : how.exponent_digits + 2;
      add_digits(to, &number[1], before, how.places - before, how.width - blanks - to->size);
    } else if (how.letter == 'F') {
      number->point += number->count ? io->scale : 0;
      round_to(number, number->point + how.places);
      add_digits(to, number, number->point, how.places, how.width - to->size);
    } else {
      add_scientific(to, number, how, how.letter == 'S' ? 1 : io->scale);
    }
  }
  __ompw_array_free(number);
  return blanks;
}

SHARED void print_real(statement *io, double value, bool is_single) {
  edit how = next_edit(io, "FESDG");
  field text;
  text.size = 0;
  int blanks = add_real(&text, io, how, value, is_single);
  emit_field(io, text.text, text.size, how.width - blanks);
  emit(io, ' ', blanks);
}

SHARED void print_complex(statement *io, double re, double im, bool is_single) {
  field text;
  text.size = 0;
  for (int part = 0; part < 2; part++) {
    add(&text, part ? ',' : '(');
    if (io->format)
      print_real(io, part ? im : re, is_single);
    else
      add_real(&text, io, next_edit(io, ""), part ? im : re, is_single);
  }
  add(&text, ')');
  if (!io->format)
    emit_field(io, text.text, text.size, 0);
}

#define OUTPUT(name, call, ...)                                    \
  LIBC bool RUNTIME(ioOutput##name)(statement * io, __VA_ARGS__) { \
    call;                                                          \
    return true;                                                   \
  }
OUTPUT(Integer8, print_integer(io, value, sizeof value), int8_t value)
OUTPUT(Integer16, print_integer(io, value, sizeof value), int16_t value)
OUTPUT(Integer32, print_integer(io, value, sizeof value), int32_t value)
OUTPUT(Integer64, print_integer(io, value, sizeof value), int64_t value)
OUTPUT(Real32, print_real(io, value, true), float value)
OUTPUT(Real64, print_real(io, value, false), double value)
OUTPUT(Complex32, print_complex(io, re, im, true), float re, float im)
OUTPUT(Complex64, print_complex(io, re, im, false), double re, double im)
OUTPUT(Logical, emit_field(io, value ? "T" : "F", 1, next_edit(io, "LG").width), bool value)

LIBC bool RUNTIME(ioOutputAscii)(statement *io, const char *text, size_t length) {
  int64_t size = (int64_t)length, width = next_edit(io, "AG").width;
  if (io->format) {
    emit(io, ' ', (int)(width - size));
    emit_text(io, text, width > 0 ? smaller(width, size) : size);
    return true;
  }
  if (!io->follows_text)
    emit_field(io, text, 0, 0);
  for (int64_t i = 0; i < size; i++) {
    emit_text(io, "\n ", io->column < LIST_COLUMNS ? 0 : 2);
    emit(io, text[i], 1);
  }
  return io->follows_text = true;
}

LIBC bool RUNTIME(ioOutputDescriptor)(statement *io, const array *of) {
  if (of->type == OMPW_TYPE_DERIVED)
    fail("a GPU does not print derived types. Name their components.", io->file, io->line);
  for (int64_t i = 0; i < count_of(of); i++) {
    if (of->type == OMPW_TYPE_CHARACTER) {
      RUNTIME(ioOutputAscii)(io, at(of, i), of->element);
      continue;
    }
    number value = number_at(of, i, io->file, io->line);
    if (is_complex(of->type))
      print_complex(io, value.re, value.im, is_single(of->type));
    else if (is_floating(of->type))
      print_real(io, value.re, is_single(of->type));
    else if (is_logical(of->type))
      RUNTIME(ioOutputLogical)(io, value.whole);
    else
      print_integer(io, value.whole, of->element);
  }
  return true;
}

LIBC bool RUNTIME(ioOutputDerivedType)(statement *io, const array *of, const void *procedures) {
  return RUNTIME(ioOutputDescriptor)(io, of);
}
