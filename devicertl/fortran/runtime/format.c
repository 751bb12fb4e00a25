// The text of one output statement, and the format that it follows.
#include "runtime.h"

enum { TEXT_BYTES = 1000, MAX_GROUPS = 8, ABSENT = -1 };

// One data edit descriptor, as ES12.4E3. The letter is 'S' for ES, and 0 without a format.
typedef struct edit {
  char letter;
  int width, places, exponent_digits;
} edit;

typedef struct statement {
  const char *file, *format;
  int line, format_size, next, restart; // the last two are places in the format
  int depth, repeats, scale, blanks, column, used;
  struct {
    int start, repeats;
  } groups[MAX_GROUPS];
  edit current;
  bool stays_on_line, follows_text, shows_plus;
  char text[TEXT_BYTES + 1];
} statement;

// All at once where it fits, so that the lines of different threads stay apart.
SHARED void flush(statement *io) {
  io->text[io->used] = 0;
  if (io->used)
    print("%s", (uintptr_t)io->text);
  io->used = 0;
}

// Blanks that a format skips count only if something follows them.
SHARED void emit(statement *io, char letter, int count) {
  int blanks = letter == '\n' ? 0 : io->blanks;
  if (count <= 0)
    return;
  io->blanks = 0;
  io->column = letter == '\n' ? 0 : io->column + blanks + count;
  for (int i = 0; i < blanks + count; i++) {
    if (io->used == TEXT_BYTES)
      flush(io);
    io->text[io->used++] = i < blanks ? ' ' : letter;
  }
}

SHARED void emit_text(statement *io, const char *text, int64_t size) {
  for (int64_t i = 0; i < size; i++)
    emit(io, text[i], 1);
}

static char peek(statement *io) {
  while (io->next < io->format_size && io->format[io->next] == ' ')
    io->next++;
  char letter = io->next < io->format_size ? io->format[io->next] : 0;
  return letter >= 'a' && letter <= 'z' ? (char)(letter - 'a' + 'A') : letter;
}

SHARED bool take(statement *io, char letter) {
  bool is_there = peek(io) == letter;
  io->next += is_there;
  return is_there;
}

SHARED int take_number(statement *io) {
  int value = ABSENT;
  for (; peek(io) >= '0' && peek(io) <= '9'; io->next++)
    value = (int)larger(value, 0) * 10 + peek(io) - '0';
  return value;
}

static void emit_literal(statement *io, char quote) {
  for (; io->next < io->format_size; io->next++) {
    bool is_quote = io->format[io->next] == quote; // which stands for itself if it is doubled
    io->next += is_quote;
    if (is_quote && (io->next == io->format_size || io->format[io->next] != quote))
      return;
    emit(io, io->format[io->next], 1);
  }
}

// Returns false at the end of the whole format.
static bool close_group(statement *io) {
  if (io->depth == 1)
    return false;
  if (--io->groups[io->depth - 1].repeats > 0)
    io->next = io->groups[io->depth - 1].start;
  else
    io->depth--;
  return true;
}

// Follows the format to the descriptor of the next item; with none left, as far as one would go.
SHARED void follow_format(statement *io, bool has_item) {
  bool has_restarted = false;
  while (io->repeats == 0) {
    take(io, ',');
    int start = io->next, sign = take(io, '-') ? -1 : 1;
    int number = take(io, '*') ? INT_MAX : take_number(io), count = number == ABSENT ? 1 : number;
    char letter = peek(io);
    io->next++;
    if (letter == '(' && io->depth < MAX_GROUPS) {
      io->restart = io->depth == 0 ? io->next : io->depth == 1 ? start : io->restart;
      io->groups[io->depth].start = io->next, io->groups[io->depth++].repeats = count;
    } else if (letter == ')') {
      if (close_group(io))
        continue;
      if (!has_item)
        return;
      if (has_restarted)
        fail("this format has no edit descriptor for an item", io->file, io->line);
      emit(io, '\n', 1);
      io->next = io->restart, has_restarted = true;
    } else if (letter == '\'' || letter == '"') {
      emit_literal(io, letter);
    } else if (letter == '/') {
      emit(io, '\n', count);
    } else if (letter == 'X') {
      io->blanks += count;
    } else if (letter == 'P') {
      io->scale = sign * count;
    } else if (letter == 'S') {
      io->shows_plus = take(io, 'P');
      take(io, 'S');
    } else if (letter == 'T' && take(io, 'R')) {
      io->blanks += take_number(io);
    } else if (letter == 'T' && peek(io) != 'L') {
      io->blanks = take_number(io) - 1 - io->column;
      if (io->blanks < 0)
        fail("a GPU's formats cannot tab to the left. Print this on the host.", io->file, io->line);
    } else if (letter == ':') {
      if (!has_item)
        return;
    } else if (RUNTIME(Index1)("ABDEFGILOZ", 10, &letter, 1, false) && peek(io) != 'N') {
      io->current.letter = letter == 'E' && take(io, 'S') ? 'S' : letter;
      io->current.width = take_number(io);
      io->current.places = take(io, '.') ? take_number(io) : ABSENT;
      io->current.exponent_digits =
          io->current.places != ABSENT && take(io, 'E') ? take_number(io) : ABSENT;
      io->repeats = count;
    } else {
      fail("a GPU's formats have A, B, D, E, ES, F, G, I, L, O, Z, P, S, X and tabs to the right. "
           "Print this on the host.",
           io->file, io->line);
    }
  }
  io->repeats -= has_item;
}
