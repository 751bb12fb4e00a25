// CUDA Fortran's warp matrices, split barriers, bulk copies and clusters. Part of procedures.c.

// The module has one interface for each of these, or one for each layout (generate_matrices.c).
#define KIND(use, m, n, k, tag) (OMPW_KIND_##use##m##n##k##tag | OMPW_MMA_WARP32)

#define DEFINE_LOAD(m, n, k, tag, use, word, layout)                                               \
  PROCEDURE(void, load_##use##_##m##x##n##x##k##_##tag##_##word, void *fragment, const void *tile, \
            int stride) {                                                                          \
    ompw_mma_load_tile(KIND(use, m, n, k, tag), fragment, tile, (unsigned)stride,                  \
                       OMPW_##layout##_MAJOR, *site);                                              \
  }
#define DEFINE_OPERAND(m, n, k, tag, T, use) \
  DEFINE_LOAD(m, n, k, tag, use, row, ROW) DEFINE_LOAD(m, n, k, tag, use, column, COLUMN)
OMPW_MMA_OPERANDS(DEFINE_OPERAND, a)
OMPW_MMA_OPERANDS(DEFINE_OPERAND, b)

#define DEFINE_SUMS(m, n, k, tag, T, use)                                                    \
  PROCEDURE(void, load_c_##m##x##n##x##k##_##tag, void *sums, const void *tile, int stride,  \
            const int *layout) {                                                             \
    ompw_mma_load_tile(KIND(c, m, n, k, tag), sums, tile, (unsigned)stride,                  \
                       layout ? *layout : OMPW_COLUMN_MAJOR, *site);                         \
  }                                                                                          \
  PROCEDURE(void, store_c_##m##x##n##x##k##_##tag, void *tile, const void *sums, int stride, \
            const int *layout) {                                                             \
    ompw_mma_store_tile(KIND(c, m, n, k, tag), sums, tile, (unsigned)stride,                 \
                        layout ? *layout : OMPW_COLUMN_MAJOR, *site);                        \
  }                                                                                          \
  __attribute__((always_inline)) void ompw_fill_##m##x##n##x##k##_##tag(void *sums,          \
                                                                        const void *value) { \
    OMPW_UNROLL                                                                              \
    for (int i = 0; i < (m) * (n) / 32; i++)                                                 \
      ((T *)sums)[i] = *(const T *)value;                                                    \
  }
OMPW_MMA_SUMS(DEFINE_SUMS, c)

// Without C, D starts from zero.
#define DEFINE_PRODUCT(m, n, k, tag, d_tag, c_tag)                                              \
  PROCEDURE(void, multiply_##m##x##n##x##k##_##tag##_##d_tag##_##c_tag, void *d, const void *a, \
            const void *b, const void *c) {                                                     \
    static const double zeros[8] = {0};                                                         \
    ompw_mma_multiply(KIND(a, m, n, k, tag), OMPW_MMA_##d_tag, d, a, b, OMPW_MMA_##c_tag,       \
                      c ? c : zeros, false, *site);                                             \
  }
MATRIX_PRODUCTS(DEFINE_PRODUCT)

PROCEDURE(signed char, float_to_e4m3, float x) { return (signed char)ompw_float_to_e4m3(x).bits; }
PROCEDURE(signed char, float_to_e5m2, float x) { return (signed char)ompw_float_to_e5m2(x).bits; }
PROCEDURE(float, e4m3_to_float, const ompw_e4m3 *x) { return ompw_fp8_to_float(*x); }
PROCEDURE(float, e5m2_to_float, const ompw_e5m2 *x) { return ompw_fp8_to_float(*x); }
PROCEDURE(float, float_to_tf32, float x) { return ompw_float_to_tf32(x); }

// These do what flang makes of the same names for NVIDIA.

PROCEDURE(void, barrier_init, ompw_barrier *barrier, int count) {
  ompw_barrier_init(barrier, count);
}
PROCEDURE(ompw_u64, barrier_arrive, ompw_barrier *barrier) { return ompw_barrier_arrive(barrier); }
PROCEDURE(ompw_u64, barrier_arrive_expect, ompw_barrier *barrier, int bytes) {
  return ompw_barrier_arrive_expect(barrier, bytes);
}
PROCEDURE(int, barrier_try_wait, ompw_barrier *barrier, ompw_u64 token) {
  ompw_barrier_wait(barrier, token);
  return 1;
}
PROCEDURE(int, barrier_try_wait_sleep, ompw_barrier *barrier, ompw_u64 token, int nanoseconds) {
  (void)nanoseconds;
  return ompw_barrier_test(barrier, token);
}

PROCEDURE(void, fence_proxy_async) { ompw_bulk_fence(); }
PROCEDURE(void, tma_bulk_commit_group) { ompw_bulk_commit(); }
PROCEDURE(void, tma_bulk_wait_group) { ompw_bulk_wait(0); }
PROCEDURE(void, tma_bulk_g2s, ompw_barrier *barrier, const void *from, void *to, int bytes) {
  ompw_bulk_load(to, from, bytes, barrier);
}
PROCEDURE(void, tma_bulk_s2g, const void *from, void *to, int bytes) {
  ompw_bulk_store(to, from, bytes);
  ompw_bulk_commit();
  ompw_bulk_wait(0);
}

#define DEFINE_BULK(tag, declaration, size)                                               \
  PROCEDURE(void, tma_bulk_load_##tag, ompw_barrier *barrier, const void *from, void *to, \
            int count) {                                                                  \
    ompw_barrier_expect(barrier, count * (size));                                         \
    ompw_bulk_load(to, from, count * (size), barrier);                                    \
  }                                                                                       \
  PROCEDURE(void, tma_bulk_store_##tag, const void *from, void *to, int count) {          \
    __ompw_fortran_tma_bulk_s2g(from, to, count * (size), site);                          \
  }
BULK_TYPES(DEFINE_BULK)

// Where there are no clusters, the pass cluster-sizes refuses this call.
#if OMPW_HAS_CLUSTERS
#define REQUIRE_CLUSTERS() (void)0
#else
__attribute__((nothrow)) void name_cluster_size(int x, int y, int z) __asm__("__ompw_cluster_dims");
#define REQUIRE_CLUSTERS() name_cluster_size(1, 1, 1)
#endif

PROCEDURE(void, cluster_dim_blocks, dim3 *result) {
  REQUIRE_CLUSTERS();
  ompw_uint3 size = ompw_arch_cluster_size();
  *result = (dim3){size.x, size.y, size.z};
}
PROCEDURE(void, cluster_block_index, dim3 *result) {
  REQUIRE_CLUSTERS();
  ompw_uint3 index = ompw_arch_cluster_index();
  *result = (dim3){index.x + 1, index.y + 1, index.z + 1};
}
PROCEDURE(void, this_cluster, group *result) {
  REQUIRE_CLUSTERS();
  ompw_uint3 size = ompw_arch_cluster_size();
  *result = (group){size.x * size.y * size.z, ompw_arch_cluster_rank() + 1, 0};
}
PROCEDURE(void, sync_cluster, const group *cluster) {
  (void)cluster;
  REQUIRE_CLUSTERS();
  ompw_arch_cluster_sync(*site);
}
PROCEDURE(void *, cluster_map_shared_rank, const void *variable, int rank) {
  REQUIRE_CLUSTERS();
  return ompw_arch_cluster_map(variable, (unsigned)rank - 1, *site);
}
