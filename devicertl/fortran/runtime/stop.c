// STOP and ERROR STOP. A kernel can only end the program by failing, so both do.
#include "runtime.h"

SHARED _Noreturn void stop_with(bool is_error, const char *code, size_t size) {
  enum { MOST = 240 };
  static char message[sizeof "ERROR STOP " + MOST];
  static int writers;
  // One thread writes the message, and the others wait for the end.
  if (!__atomic_fetch_add(&writers, 1, __ATOMIC_RELAXED)) {
    const char *words = is_error ? "ERROR STOP " : "STOP ";
    size_t used = is_error ? sizeof "ERROR STOP" : sizeof "STOP";
    copy_bytes(message, words, used - !size);
    copy_bytes(message + used, code, size < MOST ? size : MOST);
    fence();
    __atomic_store_n(&writers, INT_MIN, __ATOMIC_RELAXED);
  }
  while (any_lane(__atomic_load_n(&writers, __ATOMIC_RELAXED) > 0))
    ;
  fence();
  fail(message, "a target region", 0);
}

LIBC _Noreturn void RUNTIME(StopStatement)(int code, bool is_error, bool is_quiet) {
  digits number;
  spell_integer(&number, code, 10, 1);
  stop_with(is_error, number.text, code ? (size_t)number.count : 0);
}

LIBC _Noreturn void RUNTIME(StopStatementText)(const char *code, size_t size, bool is_error,
                                               bool is_quiet) {
  stop_with(is_error, code, size);
}

// NEAREST and the IEEE procedures raise exceptions, for which a GPU has no flags.
LIBC uint32_t RUNTIME(MapException)(uint32_t exceptions) { return exceptions; }
LIBC void RUNTIME(feraiseexcept)(uint32_t exceptions) {}

STOPS void RUNTIME(ReportFatalUserError)(const char *message, PLACE) { fail(message, HERE); }
STOPS void RUNTIME(Abort)(void) { fail("ABORT", "a target region", 0); }
