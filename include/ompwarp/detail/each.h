// OMPW_EACH(X, SEPARATOR, a, b, ...) gives X(name, a) SEPARATOR() X(name, b) ..., with a name of
// its own for each of up to 127 arguments, which is as many as C promises a function.
#ifndef OMPWARP_EACH_H
#define OMPWARP_EACH_H

// A step leaves the call of the next for the text's next scan.
#define OMPW_EACH(X, S, ...) __VA_OPT__(OMPW_SCAN128(OMPW_EACH_STEP(X, S, ompw_, __VA_ARGS__)))
#define OMPW_EACH_STEP(X, S, name, first, ...) \
  X(name, first) __VA_OPT__(S() OMPW_EACH_NEXT OMPW_PARENTHESES(X, S, name##i, __VA_ARGS__))
#define OMPW_EACH_NEXT() OMPW_EACH_STEP
#define OMPW_PARENTHESES ()

#define OMPW_SCAN128(...) OMPW_SCAN21(OMPW_SCAN21(OMPW_SCAN21(OMPW_SCAN64(__VA_ARGS__))))
#define OMPW_SCAN64(...) OMPW_SCAN21(OMPW_SCAN21(OMPW_SCAN21(__VA_ARGS__)))
#define OMPW_SCAN21(...) OMPW_SCAN5(OMPW_SCAN5(OMPW_SCAN5(OMPW_SCAN5(__VA_ARGS__))))
#define OMPW_SCAN5(...) OMPW_SCAN1(OMPW_SCAN1(OMPW_SCAN1(OMPW_SCAN1(__VA_ARGS__))))
#define OMPW_SCAN1(...) __VA_ARGS__

#endif
