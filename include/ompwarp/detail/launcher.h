// The functions that launch a kernel in C++. The clang plugin finds them by name and calls them
// with the kernel's own types (compiler/clang/launches.h), so that each kernel has one region.
#ifndef OMPWARP_DETAIL_LAUNCHER_H
#define OMPWARP_DETAIL_LAUNCHER_H

#include "region.h"

#define OMPW_HELPER __attribute__((always_inline, nodebug))

extern "C++" {
namespace ompw_launcher {

template <typename T> struct bytes_of {
  alignas(T) char bytes[sizeof(T)];
  OMPW_HELPER explicit bytes_of(const char *from) { __builtin_memcpy(bytes, from, sizeof(T)); }
};

// A class that cannot be passed in registers is passed as this is. As under nvcc, the device then
// runs neither its copy constructor nor its destructor.
template <typename T> struct twin : bytes_of<T> {
  using bytes_of<T>::bytes_of;
  twin(const twin &);
};

template <typename T> constexpr bool needs_twin() {
  if constexpr (__is_class(T) || __is_union(T))
    return !__can_pass_in_regs(T);
  return false;
}

// `passed` is a type with the calling convention of T, and `read` gives an argument for it.
template <typename T, bool = needs_twin<T>()> struct parameter {
  using passed = T;
  OMPW_HELPER static T &&read(const char *from) { return static_cast<T &&>(*(T *)from); }
};

template <typename T> struct parameter<T, true> {
  using passed = twin<T>;
  OMPW_HELPER static passed read(const char *from) { return passed(from); }
};

// Each thread gets a copy of what a reference refers to.
template <typename T> struct parameter<T &, false> {
  struct copy : bytes_of<T> {
    using bytes_of<T>::bytes_of;
    OMPW_HELPER operator T &() { return *(T *)this->bytes; }
  };
  using passed = T &;
  OMPW_HELPER static copy read(const char *from) { return copy(from); }
};

template <typename T> struct parameter<T &&, false> : parameter<T &> {};

template <typename... T> constexpr size_t offset_of(size_t index) {
  const size_t sizes[] = {sizeof(T)..., 0}, alignments[] = {alignof(T)..., 1};
  size_t offset = 0;
  for (size_t i = 0; i < index; i++)
    offset = (offset + sizes[i] + alignments[i + 1] - 1) / alignments[i + 1] * alignments[i + 1];
  return offset;
}

template <typename, size_t... I> struct indices {};
template <typename... T> using indices_of = __make_integer_seq<indices, size_t, sizeof...(T)>;

// The arguments, laid out as a structure. No device needs more alignment to copy them out.
template <typename... T> struct values {
  template <size_t I> static constexpr size_t at = offset_of<T...>(I);
  alignas(void *) alignas((alignof(T) < 16
                               ? alignof(T)
                               : 16)...) char bytes[at<sizeof...(T)> ? at<sizeof...(T)> : 1];
};

template <typename... T, size_t... I>
OMPW_HELPER inline values<T...> pack(const void *const *list, indices<size_t, I...>) {
  values<T...> all;
  if (list) // a query has no arguments
    (__builtin_memcpy(all.bytes + values<T...>::template at<I>, list[I], sizeof(T)), ...);
  return all;
}

template <typename R, typename... P> R result_of(R (*)(P...));
template <typename F, typename... T>
using as_passed = decltype(result_of(F())) (*)(typename parameter<T>::passed...);

#define OMPW_PLAN_AND_PACK(...)                            \
  const ompw_launch_plan ompw_plan = __ompw_plan_launch(); \
  if (ompw_plan.is_refused)                                \
    return;                                                \
  using all = values<__VA_ARGS__>;                         \
  const all ompw_values = pack<__VA_ARGS__>(list, indices_of<__VA_ARGS__>())
#define OMPW_ARGUMENT(T, index) parameter<T>::read(ompw_values.bytes + all::template at<index>)

// The kernel is K, of type F. `list` has the address of each argument.
template <typename F, F K, typename... T, size_t... I>
void send(const void *const *list, indices<size_t, I...>) {
  OMPW_PLAN_AND_PACK(T...);
  OMPW_LAUNCH_DIRECTIVE() {
    OMPW_ENTER_LAUNCH(false);
    (void)((as_passed<F, T...>)(void (*)())K)(OMPW_ARGUMENT(T, I)...);
  }
}

template <typename F, F K, typename... T>
OMPW_HELPER inline void launch(const __remove_reference_t(T) &...arguments) {
  const void *list[] = {(const void *)__builtin_addressof(arguments)..., nullptr};
  send<F, K, T...>(list, indices_of<T...>());
}

template <typename F, F K, typename... T> void launch_list(const void *const *list) {
  send<F, K, T...>(list, indices_of<T...>());
}

// It ends with "K = &kernel]".
template <typename F, F K> const char *name_of() { return __PRETTY_FUNCTION__; }

template <typename F, F K, typename... T>
inline const bool is_listed =
    __ompw_list_kernel((const void *)K, launch_list<F, K, T...>, name_of<F, K>());

// The host's body of a __global__ function in a CUDA file. CUDA's runtime knows it by its address.
template <typename F, F K, typename... T>
OMPW_HELPER inline void stand_for(const __remove_reference_t(T) &...arguments) {
  (void)&is_listed<F, K, T...>;
  launch<F, K, T...>(arguments...);
}

// The kernel is a pointer, which travels as the first argument.
template <typename F, typename... T, size_t... I>
void send_pointer(const void *const *list, indices<size_t, I...>) {
  OMPW_PLAN_AND_PACK(F, T...);
  OMPW_LAUNCH_DIRECTIVE() {
    OMPW_ENTER_LAUNCH(false);
    const F kernel = OMPW_ARGUMENT(F, 0);
    (void)((as_passed<F, T...>)(void (*)())kernel)(OMPW_ARGUMENT(T, I + 1)...);
  }
}

template <typename F, typename... T>
OMPW_HELPER inline void launch_pointer(const F &kernel,
                                       const __remove_reference_t(T) &...arguments) {
  const void *list[] = {&kernel, (const void *)__builtin_addressof(arguments)..., nullptr};
  send_pointer<F, T...>(list, indices_of<T...>());
}

// The kernel is a method, such as a lambda's. Its object is mapped as in any region.
template <typename F, F K, typename Object, typename... T, size_t... I>
void send_method(Object &object, const void *const *list, indices<size_t, I...>) {
  OMPW_PLAN_AND_PACK(T...);
  OMPW_LAUNCH_DIRECTIVE(map(to : object)) {
    OMPW_ENTER_LAUNCH(false);
    (void)(object.*K)(static_cast<T &&>(static_cast<T &>(OMPW_ARGUMENT(T &, I)))...);
  }
}

template <typename F, F K, typename Object, typename... T>
OMPW_HELPER inline void launch_method(Object &object, const __remove_reference_t(T) &...arguments) {
  const void *list[] = {(const void *)__builtin_addressof(arguments)..., nullptr};
  send_method<F, K, Object, T...>(object, list, indices_of<T...>());
}

} // namespace ompw_launcher
}

#undef OMPW_HELPER
#undef OMPW_PLAN_AND_PACK
#undef OMPW_ARGUMENT

#endif
