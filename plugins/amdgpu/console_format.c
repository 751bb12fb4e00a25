// Turns a record of the device console into text.
#include "console.h"

#include <string.h>

typedef struct reader {
  const ompw_word *next, *end;
} reader;

static const char *read_string(reader *from) {
  const char *text = (const char *)(from->next + 1);
  from->next += 1 + *from->next / sizeof(ompw_word) + 1;
  return text;
}

// Copies a conversion without what the host's printf must not see: each `*` becomes its value, and
// `L` goes, since a long double is a double on the device.
static void rewrite(char *result, const char *start, const char *end, reader *from) {
  for (const char *text = start; text < end; text++) {
    if (*text == '*') {
      int value = (int)*from->next++;
      if (text[-1] == '.' && value < 0)
        result--;
      else
        result += sprintf(result, "%d", value);
    } else if (*text != 'L') {
      *result++ = *text;
    }
  }
  *result = 0;
}

// Returns false, with nothing printed, if the record lacks the conversion's arguments.
static bool print_conversion(FILE *stream, const char *start, ompw_conversion conversion,
                             reader *from) {
  enum { LONGEST = 32, ROOM_FOR_STARS = 2 * sizeof "-2147483648" };
  char format[LONGEST + ROOM_FOR_STARS];
  if (conversion.end - start > LONGEST ||
      from->end - from->next < (ptrdiff_t)ompw_conversion_arguments(conversion))
    return false;
  rewrite(format, start, conversion.end, from);
  double real;
  switch (conversion.kind) {
  case OMPW_ARGUMENT_NONE:
    fputs(strcmp(format, "%%") == 0 ? "%" : format, stream);
    break;
  case OMPW_ARGUMENT_INT:
    fprintf(stream, format, (int)*from->next++);
    break;
  case OMPW_ARGUMENT_LONG:
    fprintf(stream, format, (long long)*from->next++);
    break;
  case OMPW_ARGUMENT_DOUBLE:
    memcpy(&real, from->next++, sizeof real);
    fprintf(stream, format, real);
    break;
  case OMPW_ARGUMENT_POINTER:
    // %n and %ls would follow a device pointer.
    if (conversion.end[-1] == 'p')
      fprintf(stream, format, (void *)*from->next);
    from->next++;
    break;
  case OMPW_ARGUMENT_STRING:
    fprintf(stream, format, read_string(from));
    break;
  }
  return true;
}

void ompw_console_print(FILE *stream, const ompw_word *record, size_t words) {
  reader from = {record + 1, record + words};
  const char *text = read_string(&from);
  flockfile(stream);
  for (const char *percent; (percent = strchr(text, '%'));) {
    fwrite(text, 1, (size_t)(percent - text), stream);
    text = percent;
    ompw_conversion conversion = ompw_parse_conversion(percent);
    if (!print_conversion(stream, percent, conversion, &from))
      break;
    text = conversion.end;
  }
  fputs(text, stream);
  funlockfile(stream);
}
