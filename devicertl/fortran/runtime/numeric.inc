// The elemental functions of one kind of real and complex number. The C library has their parts.

real NAME(fmod)(real x, real y), NAME(nextafter)(real x, real y), NAME(ldexp)(real x, int exponent);
real NAME(frexp)(real x, int *exponent), NAME(erfc)(real x), NAME(exp)(real x);
real NAME(jn)(int order, real x), NAME(yn)(int order, real x);

#define IS_FINITE __builtin_isfinite
#define NOT_A_NUMBER NAME(__builtin_nan)("")

LIBC real KIND(ModReal)(real a, real p, PLACE) {
  if (p == 0)
    fail("the second argument of MOD or MODULO is zero", HERE);
  return NAME(fmod)(a, p);
}

LIBC real KIND(ModuloReal)(real a, real p, PLACE) {
  real rest = KIND(ModReal)(a, p, HERE);
  return rest == 0 ? NAME(__builtin_copysign)(0, p) : (rest < 0) != (p < 0) ? rest + p : rest;
}

LIBC int64_t KIND_TO(Exponent, 8)(real x) {
  int exponent;
  NAME(frexp)(x, &exponent);
  return IS_FINITE(x) ? exponent : INT64_MAX;
}

LIBC int32_t KIND_TO(Exponent, 4)(real x) {
  return (int32_t)smaller(KIND_TO(Exponent, 8)(x), INT32_MAX);
}
LIBC real KIND(Fraction)(real x) { return IS_FINITE(x) ? NAME(frexp)(x, &(int){0}) : NOT_A_NUMBER; }

LIBC real KIND(Scale)(real x, int64_t exponent) {
  return NAME(ldexp)(x, (int)larger(smaller(exponent, INT16_MAX), INT16_MIN));
}

LIBC real KIND(SetExponent)(real x, int64_t exponent) {
  return KIND(Scale)(KIND(Fraction)(x), exponent);
}
LIBC real KIND(RRSpacing)(real x) {
  return KIND(SetExponent)(NAME(__builtin_fabs)(x), REAL(MANT_DIG));
}

LIBC real KIND(Spacing)(real x) {
  if (!IS_FINITE(x))
    return NOT_A_NUMBER;
  real step = x == 0 ? 0 : KIND(Scale)(1, KIND_TO(Exponent, 8)(x) - REAL(MANT_DIG));
  return step > REAL(MIN) ? step : REAL(MIN);
}

LIBC real KIND(Nearest)(real x, bool is_upward) {
  return NAME(nextafter)(x, (real)(is_upward ? __builtin_inf() : -__builtin_inf()));
}

// exp(x^2) erfc(x). Far out the factors leave the range, and a continued fraction converges fast.
LIBC real KIND(ErfcScaled)(real x) {
  enum { FAR = 8, TERMS = 16 };
  const real root_of_pi = (real)1.77245385090551602730;
  real square = x * x, fraction = x;
  if (!(x > FAR))
    return NAME(exp)(square) * NAME(erfc)(x) *
           (IS_FINITE(square) ? 1 + NAME(__builtin_fma)(x, x, -square) : 1);
  for (int term = TERMS; term > 0; term--)
    fraction = x + (real)term / 2 / fraction;
  return 1 / root_of_pi / fraction;
}

static void NAME(list_bessel)(array *result, bool is_first_kind, int from, int to, real x, PLACE) {
  make_result(result, sizeof(real) == sizeof(float) ? OMPW_TYPE_FLOAT : OMPW_TYPE_DOUBLE,
              sizeof(real), 1, (int64_t[]){to - from + 1}, HERE);
  for (int order = from; order <= to; order++)
    ((real *)result->base)[order - from] = is_first_kind ? NAME(jn)(order, x) : NAME(yn)(order, x);
}

#define BESSEL(name, is_first_kind)                                                          \
  LIBC void KIND(name##_)(array * result, int from, int to, real x, real a, real b, PLACE) { \
    NAME(list_bessel)(result, is_first_kind, from, to, x, HERE);                             \
  }                                                                                          \
  LIBC void KIND(name##X0_)(array * result, int from, int to, PLACE) {                       \
    NAME(list_bessel)(result, is_first_kind, from, to, 0, HERE);                             \
  }
BESSEL(BesselJn, true)
BESSEL(BesselYn, false)

// compiler/flang/library.c passes the result and the operands of these through memory.
#define JOIN(a, b) a##b
#define IN_MEMORY(function) JOIN(__ompw_complex_, function)
#define UNARY(Result, function)                                                          \
  Result NAME(function)(real _Complex z);                                                \
  LIBC INLINED void IN_MEMORY(NAME(function))(Result * result, const real _Complex *z) { \
    *result = NAME(function)(*z);                                                        \
  }
// clang-format off
UNARY(real, cabs)           UNARY(real _Complex, csqrt) UNARY(real _Complex, cexp)
UNARY(real _Complex, clog)  UNARY(real _Complex, csin)  UNARY(real _Complex, ccos)
UNARY(real _Complex, ctan)  UNARY(real _Complex, csinh) UNARY(real _Complex, ccosh)
UNARY(real _Complex, ctanh) UNARY(real _Complex, casin) UNARY(real _Complex, cacos)
UNARY(real _Complex, catan) UNARY(real _Complex, casinh)
UNARY(real _Complex, cacosh) UNARY(real _Complex, catanh)
    // clang-format on

    real _Complex NAME(cpow)(real _Complex z, real _Complex w);
LIBC INLINED void IN_MEMORY(NAME(cpow))(real _Complex *result, const real _Complex *operands) {
  *result = NAME(cpow)(operands[0], operands[1]);
}

LIBC INLINED void IN_MEMORY(DIVIDE)(real _Complex *result, const real _Complex *operands) {
  *result = operands[0] / operands[1];
}

#define WHOLE_POWER(letter, T)                                                         \
  LIBC INLINED void POWER(letter)(real _Complex * result, const real _Complex *base) { \
    T exponent = *(const T *)(base + 1);                                               \
    real _Complex power = 1, square = *base;                                           \
    for (T rest = exponent; rest; rest /= 2, square *= square)                         \
      power = rest % 2 ? power * square : power;                                       \
    *result = exponent < 0 ? 1 / power : power;                                        \
  }
WHOLE_POWER(i, int32_t)
WHOLE_POWER(k, int64_t)

#undef real
#undef KIND
#undef KIND_TO
#undef NAME
#undef REAL
#undef DIVIDE
#undef POWER
