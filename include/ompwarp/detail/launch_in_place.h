// An exact launch as a region where the macro stands: in C, and in C++ without the clang plugin.
// Each argument travels with its own type, and is converted on the device.
#ifndef OMPWARP_DETAIL_LAUNCH_IN_PLACE_H
#define OMPWARP_DETAIL_LAUNCH_IN_PLACE_H

#include "each.h"
#include "region.h"

#ifdef __cplusplus
template <typename T> T ompw_decay(T);
#define OMPW_ARGUMENT_TYPE(argument) decltype(ompw_decay(argument))
#define OMPW_CHECK_ARGUMENTS(T)                                      \
  static_assert(__is_trivially_copyable(T),                          \
                "without ompwarp's clang plugin, which ompwarp-c++ " \
                "loads, a kernel's arguments must be trivially copyable");
#else
#define OMPW_ARGUMENT_TYPE(argument) __typeof_unqual__(((void)0, (argument)))
#define OMPW_CHECK_ARGUMENTS(T)
#endif
#define OMPW_ARGUMENT_MEMBER(name, argument) OMPW_ARGUMENT_TYPE(argument) name;
#define OMPW_ARGUMENT_VALUE(name, argument) ompw_received.name
#define OMPW_COMMA() ,
#define OMPW_NOTHING()
#define OMPW_FLAGS_OF(flags, ...) (int)(flags)

__attribute__((overloadable)) char ompw_size_kind(long long size);
__attribute__((overloadable)) ompw_dim3 ompw_size_kind(ompw_dim3 size);
#define OMPW_IS_LINEAR(size) (sizeof(ompw_size_kind(size)) == sizeof(char))

#define OMPW_LAUNCH_AS(how, kernel, grid_size, block_size, bytes, ...)              \
  do {                                                                              \
    typedef struct {                                                                \
      OMPW_EACH(OMPW_ARGUMENT_MEMBER, OMPW_NOTHING, __VA_ARGS__)                    \
      char ompw_end;                                                                \
    } ompw_arguments;                                                               \
    OMPW_CHECK_ARGUMENTS(ompw_arguments)                                            \
    enum { OMPW_LINEAR = OMPW_IS_LINEAR(grid_size) && OMPW_IS_LINEAR(block_size) }; \
    const ompw_arguments ompw_values = {__VA_ARGS__ __VA_OPT__(, ) 0};              \
    OMPW_REQUEST(how, #kernel, grid_size, block_size, bytes);                       \
    const ompw_launch_plan ompw_plan = __ompw_plan_launch();                        \
    OMPW_LAUNCH_DIRECTIVE() {                                                       \
      OMPW_ENTER_LAUNCH(OMPW_LINEAR);                                               \
      enum {                                                                        \
        ompw_is_later = OMPW_FLAGS_OF how == OMPW_OPTION_HELD                       \
      }; /* for the plugin's checks */                                              \
      __attribute__((unused)) ompw_arguments ompw_received = ompw_values;           \
      kernel(OMPW_EACH(OMPW_ARGUMENT_VALUE, OMPW_COMMA, __VA_ARGS__));              \
    }                                                                               \
  } while (0)

#endif
