// libcu++'s cuda::barrier, and the copies that end on one.
#ifndef OMPWARP_SPELLINGS_BARRIER_H
#define OMPWARP_SPELLINGS_BARRIER_H

#include "../memory/access.h"
#include "../memory/bulk.h"

extern "C++" {
namespace cuda {

enum thread_scope {
  thread_scope_system = 0,
  thread_scope_device = 1,
  thread_scope_block = 2,
  thread_scope_thread = 10,
};

enum class async_contract_fulfillment { none, async };

// A number of bytes that, like both addresses of its copy, is a multiple of `Alignment`.
template <size_t Alignment> struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;
  explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  constexpr operator size_t() const { return value; }
};

// In shared memory, one of block scope is an ompw_barrier. Any other is made of atomics.
template <thread_scope Scope> class barrier {
public:
  using arrival_token = ompw_barrier_token;

  barrier() = default;
  barrier(const barrier &) = delete;
  barrier &operator=(const barrier &) = delete;
  OMPW_METHOD explicit barrier(ptrdiff_t count, OMPW_SITE) { start(count, site); }

  OMPW_METHOD arrival_token arrive(ptrdiff_t count = 1, OMPW_SITE) {
    return is_native()
               ? ompw_barrier_arrive(&native, (unsigned)count, site)
               : ompw_generic_barrier_update(&native.word, (unsigned)count, 0, false, scope);
  }
  OMPW_METHOD void arrive_and_drop(OMPW_SITE) {
    if (is_native())
      ompw_barrier_drop(&native, site);
    else
      ompw_generic_barrier_update(&native.word, 1, 0, true, scope);
  }
  OMPW_METHOD void wait(arrival_token &&token, OMPW_SITE) const { await(token, false, site); }
  OMPW_METHOD void wait_parity(bool parity, OMPW_SITE) const { await(parity, true, site); }
  OMPW_METHOD void arrive_and_wait(OMPW_SITE) { wait(arrive(1, site), site); }
  static constexpr ptrdiff_t max() { return OMPW_BARRIER_LIMIT - 1; }

  // The rest is for the functions of this namespace.
  mutable ompw_barrier native;

  OMPW_METHOD bool is_native() const {
    return Scope >= thread_scope_block && ompw_arch_is_shared(this);
  }

  OMPW_METHOD void start(ptrdiff_t count, ompw_site site) {
    if (is_native())
      ompw_barrier_init(&native, (unsigned)count, site);
    else
      native.word = ompw_generic_barrier_word((unsigned)count);
  }

  // Makes the phase wait for the caller's asynchronous copies.
  OMPW_METHOD void track(ompw_site site) {
    if (is_native()) {
      ompw_barrier_track_copies(&native, site);
    } else {
      ompw_pipeline_commit();
      ompw_pipeline_wait_prior(0);
    }
  }

private:
  static constexpr ompw_scope scope = Scope == thread_scope_system   ? OMPW_SCOPE_SYSTEM
                                      : Scope == thread_scope_device ? OMPW_SCOPE_DEVICE
                                                                     : OMPW_SCOPE_BLOCK;

  OMPW_METHOD void await(ompw_u64 phase, bool is_parity, ompw_site site) const {
    if (is_native())
      ompw_arch_barrier_wait(&native.word, phase, is_parity, site);
    else
      while (!ompw_generic_barrier_test(&native.word, phase, is_parity, scope))
        ;
  }
};

template <thread_scope Scope>
OMPW_INLINE void init(barrier<Scope> *fresh, ptrdiff_t count, OMPW_SITE) {
  fresh->start(count, site);
}

namespace ompw_detail {
struct one_thread {
  static constexpr unsigned size() { return 1; }
  static constexpr unsigned thread_rank() { return 0; }
};

template <typename Size> constexpr size_t promised = 1;
template <size_t Alignment> constexpr size_t promised<aligned_size_t<Alignment>> = Alignment;

template <typename T> constexpr size_t alignment_of = alignof(T);
template <> inline constexpr size_t alignment_of<void> = 1;

// A short copy goes by its types, which spares it a test of its addresses.
template <typename Group, typename Size, typename T, typename U>
OMPW_INLINE void copy(const Group &group, T *to, const U *from, Size size, ompw_site site) {
  size_t bytes = size, typed = alignment_of<T> | alignment_of<U> | bytes;
  size_t alignment = promised<Size> > 1 ? promised<Size>
                     : bytes <= 16 && (typed & (bytes - 1)) == 0
                         ? bytes
                         : (uintptr_t)to | (uintptr_t)from | bytes;
  ompw_share_copy(to, from, bytes, alignment, group.thread_rank(), group.size(), site);
}
} // namespace ompw_detail

// The group copies the bytes, and the barrier's phase waits for them.
template <typename Group, typename T, typename U, typename Size, thread_scope Scope>
OMPW_INLINE async_contract_fulfillment memcpy_async(const Group &group, T *to, const U *from,
                                                    Size size, barrier<Scope> &done, OMPW_SITE) {
  if (OMPW_HAS_BULK_COPIES && ompw_detail::promised<Size> >= OMPW_BULK_PIECE && done.is_native() &&
      ompw_arch_is_shared(to) && ompw_is_in_global(from)) {
    if (group.thread_rank() == 0) {
      ompw_barrier_expect(&done.native, (unsigned)size, site);
      ompw_bulk_load(to, from, (unsigned)size, &done.native, site);
    }
  } else {
    ompw_detail::copy(group, to, from, size, site);
    done.track(site);
  }
  return async_contract_fulfillment::async;
}

template <typename T, typename U, typename Size, thread_scope Scope>
OMPW_INLINE async_contract_fulfillment memcpy_async(T *to, const U *from, Size size,
                                                    barrier<Scope> &done, OMPW_SITE) {
  return memcpy_async(ompw_detail::one_thread(), to, from, size, done, site);
}

namespace device {
using ompw_block_barrier = barrier<thread_scope_block>;

OMPW_INLINE ompw_u64 *barrier_native_handle(ompw_block_barrier &whole) {
  return &whole.native.word;
}

OMPW_INLINE void barrier_expect_tx(ompw_block_barrier &done, ptrdiff_t bytes, OMPW_SITE) {
  ompw_barrier_expect(&done.native, (unsigned)bytes, site);
}

OMPW_INLINE ompw_barrier_token barrier_arrive_tx(ompw_block_barrier &done, ptrdiff_t count,
                                                 ptrdiff_t bytes, OMPW_SITE) {
  if (count == 1)
    return ompw_barrier_arrive_expect(&done.native, (unsigned)bytes, site);
  barrier_expect_tx(done, bytes, site);
  return ompw_barrier_arrive(&done.native, (unsigned)count, site);
}

template <typename T, size_t Alignment>
OMPW_INLINE async_contract_fulfillment memcpy_async_tx(T *to, const T *from,
                                                       aligned_size_t<Alignment> size,
                                                       ompw_block_barrier &done, OMPW_SITE) {
  static_assert(Alignment >= OMPW_BULK_PIECE, "memcpy_async_tx needs an aligned_size_t<16>");
  ompw_bulk_load(to, from, (unsigned)size, &done.native, site);
  return async_contract_fulfillment::async;
}

namespace experimental {
OMPW_INLINE void cp_async_bulk_global_to_shared(void *to, const void *from, unsigned bytes,
                                                ompw_block_barrier &done, OMPW_SITE) {
  ompw_bulk_load(to, from, bytes, &done.native, site);
}
OMPW_INLINE void cp_async_bulk_shared_to_global(void *to, const void *from, unsigned bytes,
                                                OMPW_SITE) {
  ompw_bulk_store(to, from, bytes, site);
}
OMPW_INLINE void cp_async_bulk_commit_group() { ompw_bulk_commit(); }
template <int Pending> OMPW_INLINE void cp_async_bulk_wait_group_read() {
  ompw_bulk_wait_read(Pending);
}
OMPW_INLINE void fence_proxy_async_shared_cta() { ompw_bulk_fence(); }
} // namespace experimental
} // namespace device

} // namespace cuda
}

#endif
