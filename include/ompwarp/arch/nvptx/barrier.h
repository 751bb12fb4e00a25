// sm_90 and later: mbarrier and cp.async.bulk.
#ifndef OMPWARP_ARCH_NVPTX_BARRIER_H
#define OMPWARP_ARCH_NVPTX_BARRIER_H

#define OMPW_PTX_BARRIER [barrier] "r"(ompw_ptx_shared_address(barrier))

#define OMPW_PTX_ARRIVE(how, operand)                                       \
  __asm__ volatile("mbarrier." how ".shared::cta.b64 %0, [%[barrier]], %1;" \
                   : "=l"(token)                                            \
                   : "r"(operand), OMPW_PTX_BARRIER                         \
                   : "memory")

// An arrival does not wait for the caller's loads from shared memory, so a copy that it allows can
// overtake them. compiler/passes/link/idle_fences.cpp drops this where there are no such copies.
#define OMPW_PTX_FINISH_READS() \
  __asm__ volatile("fence.proxy.async.shared::cta; // arrival" : : : "memory")

// Sets the predicate p.
#define OMPW_PTX_TRY_TOKEN "mbarrier.try_wait.shared::cta.b64 p, [%[barrier]], %[phase];"
#define OMPW_PTX_TRY_PARITY "mbarrier.try_wait.parity.shared::cta.b64 p, [%[barrier]], %[phase];"
#define OMPW_PTX_WITH_PHASE(before, after, ...)                               \
  if (is_parity)                                                              \
    __asm__ volatile("{ .reg .pred p; " before OMPW_PTX_TRY_PARITY after " }" \
                     : __VA_ARGS__                                            \
                     : [phase] "r"((unsigned)phase), OMPW_PTX_BARRIER         \
                     : "memory");                                             \
  else                                                                        \
    __asm__ volatile("{ .reg .pred p; " before OMPW_PTX_TRY_TOKEN after " }"  \
                     : __VA_ARGS__                                            \
                     : [phase] "l"(phase), OMPW_PTX_BARRIER                   \
                     : "memory")

// The operands of every copy, and then the others.
#define OMPW_PTX_BULK(text, ...)                                                                   \
  __asm__ volatile("cp.async.bulk." text ";"                                                       \
                   :                                                                               \
                   : "r"(ompw_ptx_shared_address(copy.shared)), "l"(copy.global), "r"(copy.bytes), \
                     "r"(copy.at.x), "r"(copy.at.y), "r"(copy.at.z), "r"(copy.at.w),               \
                     "r"(copy.at.v)__VA_OPT__(, ) __VA_ARGS__                                      \
                   : "memory")
// COPY takes the instruction's first part, its operand in global memory, and its size.
#define OMPW_PTX_EACH_RANK(COPY)                          \
  switch (copy.at.rank) {                                 \
  case 0:                                                 \
    COPY("", "[%1]", ", %2");                             \
    break;                                                \
  case 1:                                                 \
    COPY("tensor.1d.", "[%1, {%3}]", "");                 \
    break;                                                \
  case 2:                                                 \
    COPY("tensor.2d.", "[%1, {%3, %4}]", "");             \
    break;                                                \
  case 3:                                                 \
    COPY("tensor.3d.", "[%1, {%3, %4, %5}]", "");         \
    break;                                                \
  case 4:                                                 \
    COPY("tensor.4d.", "[%1, {%3, %4, %5, %6}]", "");     \
    break;                                                \
  default:                                                \
    COPY("tensor.5d.", "[%1, {%3, %4, %5, %6, %7}]", ""); \
  }
#define OMPW_PTX_INWARDS "shared::cluster.global.mbarrier::complete_tx::bytes"
#define OMPW_PTX_BULK_LOAD(tensor, global, size) \
  OMPW_PTX_BULK(tensor OMPW_PTX_INWARDS " [%0], " global size ", [%[barrier]]", OMPW_PTX_BARRIER)
#define OMPW_PTX_BULK_MULTICAST(tensor, global, size)                            \
  OMPW_PTX_BULK(tensor OMPW_PTX_INWARDS ".multicast::cluster [%0], " global size \
                                        ", [%[barrier]], %[ranks]",              \
                OMPW_PTX_BARRIER, [ranks] "h"((unsigned short)ranks))
#define OMPW_PTX_BULK_STORE(tensor, global, size) \
  OMPW_PTX_BULK(tensor "global.shared::cta.bulk_group " global ", [%0]" size)

#pragma omp begin declare variant match(device = {arch(nvptx64)})

OMPW_INLINE void ompw_arch_bulk_fence(bool only_shared) {
  if (only_shared)
    __asm__ volatile("fence.proxy.async.shared::cta;" : : : "memory");
  else
    __asm__ volatile("fence.proxy.async;" : : : "memory");
}

// The fence lets copies see it.
OMPW_INLINE void ompw_arch_barrier_init(ompw_u64 *barrier, unsigned count, ompw_site site) {
  (void)site;
  __asm__ volatile("mbarrier.init.shared::cta.b64 [%[barrier]], %0; fence.proxy.async.shared::cta;"
                   :
                   : "r"(count), OMPW_PTX_BARRIER
                   : "memory");
}

OMPW_INLINE ompw_u64 ompw_arch_barrier_arrive(ompw_u64 *barrier, unsigned arrivals, unsigned bytes,
                                              bool drops, ompw_site site) {
  (void)site;
  ompw_u64 token = 0;
  if (arrivals)
    OMPW_PTX_FINISH_READS();
  if (drops)
    OMPW_PTX_ARRIVE("arrive_drop", 1);
  else if (arrivals > 1 || (arrivals == 1 && __builtin_constant_p(bytes) && bytes == 0))
    OMPW_PTX_ARRIVE("arrive", arrivals);
  else if (arrivals == 1)
    OMPW_PTX_ARRIVE("arrive.expect_tx", bytes);
  else
    __asm__ volatile("mbarrier.expect_tx.relaxed.cta.shared::cta.b64 [%[barrier]], %0;"
                     :
                     : "r"(bytes), OMPW_PTX_BARRIER
                     : "memory");
  return token;
}

OMPW_INLINE bool ompw_arch_barrier_test(ompw_u64 *barrier, ompw_u64 phase, bool is_parity,
                                        ompw_site site) {
  (void)site;
  unsigned has_ended;
  OMPW_PTX_WITH_PHASE("", " selp.u32 %0, 1, 0, p;", "=r"(has_ended));
  return has_ended;
}

OMPW_INLINE void ompw_arch_barrier_wait(ompw_u64 *barrier, ompw_u64 phase, bool is_parity,
                                        ompw_site site) {
  (void)site;
  OMPW_PTX_WITH_PHASE("again: ", " @!p bra again;", );
}

OMPW_INLINE void ompw_arch_barrier_track(ompw_u64 *barrier, ompw_site site) {
  (void)site;
  __asm__ volatile("cp.async.mbarrier.arrive.shared::cta.b64 [%[barrier]];"
                   :
                   : OMPW_PTX_BARRIER
                   : "memory");
}

OMPW_INLINE void ompw_arch_barrier_arrive_in(ompw_u64 *barrier, unsigned rank, ompw_site site) {
  (void)site;
  OMPW_PTX_FINISH_READS();
  __asm__ volatile("{ .reg .b32 remote; mapa.shared::cluster.u32 remote, %[barrier], %0; "
                   "mbarrier.arrive.shared::cluster.b64 _, [remote]; }"
                   :
                   : "r"(rank), OMPW_PTX_BARRIER
                   : "memory");
}

OMPW_INLINE void ompw_arch_bulk_load(ompw_bulk copy, ompw_u64 *barrier, ompw_site site) {
  (void)site;
  OMPW_PTX_EACH_RANK(OMPW_PTX_BULK_LOAD)
}

OMPW_INLINE void ompw_arch_bulk_multicast(ompw_bulk copy, ompw_u64 *barrier, unsigned ranks,
                                          ompw_site site) {
  (void)site;
  OMPW_PTX_EACH_RANK(OMPW_PTX_BULK_MULTICAST)
}

OMPW_INLINE void ompw_arch_bulk_store(ompw_bulk copy, ompw_site site) {
  (void)site;
  OMPW_PTX_EACH_RANK(OMPW_PTX_BULK_STORE)
}

OMPW_INLINE void ompw_arch_prefetch_map(const ompw_tensor_map *map) {
  __asm__ volatile("prefetch.tensormap [%0];" : : "l"(map));
}

OMPW_INLINE void ompw_arch_bulk_commit(void) {
  __asm__ volatile("cp.async.bulk.commit_group;" : : : "memory");
}

OMPW_INLINE void ompw_arch_bulk_wait(unsigned pending, bool only_reads) {
  if (only_reads)
    OMPW_PTX_WAIT("cp.async.bulk.wait_group.read", pending);
  else
    OMPW_PTX_WAIT("cp.async.bulk.wait_group", pending);
}

#pragma omp end declare variant

#endif
