// Exact launches from Fortran: `call ompw_launch`, and the region that follows it
// (compiler/flang/bare.c).
#include "../common/runtime.h"

#include <omp.h>
#include <ompwarp/abi/fortran.h>
#include <string.h>

int __tgt_target_kernel(const ompw_ident *location, int64_t device, int32_t teams, int32_t threads,
                        const void *region, ompw_offload_arguments *arguments);

static void request(ompw_extent grid, ompw_extent block, const ompw_descriptor *bytes,
                    const ompw_queue *queue, const ompw_site *site) {
  if (bytes && (bytes->rank || bytes->type < OMPW_TYPE_INT8 || bytes->type > OMPW_TYPE_INT64))
    ompw_fail("%s:%u: the third argument of ompw_launch is no integer. It is the bytes of dynamic "
              "shared memory; name a queue as `queue=`.",
              site->file, site->line);
  __ompw_request_launch(grid, block, bytes ? ompw_read_integer(bytes->base, bytes->element) : 0,
                        "of ompw_launch", *site, queue && *queue ? OMPW_OPTION_QUEUE : 0,
                        queue ? *queue : NULL, NULL);
}

static ompw_extent count(const int *size) { return (ompw_extent){{*size, 1, 1}}; }
static ompw_extent dim3(const int *size) { return (ompw_extent){{size[0], size[1], size[2]}}; }

#define DEFINE_LAUNCH(Grid, Block)                                                              \
  void __ompw_fortran_host_launch_##Grid##_##Block(                                             \
      const int *grid, const int *block, const ompw_descriptor *bytes, const ompw_queue *queue, \
      const ompw_site *site) {                                                                  \
    request(Grid(grid), Block(block), bytes, queue, site);                                      \
  }
DEFINE_LAUNCH(count, count)
DEFINE_LAUNCH(count, dim3)
DEFINE_LAUNCH(dim3, count)
DEFINE_LAUNCH(dim3, dim3)

// Only a device's code has clusters.
void __ompw_cluster_dims(int x, int y, int z) { (void)x, (void)y, (void)z; }

// Stands in the place of __tgt_target_kernel.
int __ompw_launch_exactly(const ompw_ident *location, int64_t device, int32_t teams,
                          int32_t threads, const void *region,
                          const ompw_offload_arguments *given) {
  ompw_launch_plan plan = __ompw_plan_launch();
  ompw_offload_arguments arguments = *given;
  memcpy(arguments.teams, plan.teams, sizeof plan.teams);
  memcpy(arguments.threads, plan.threads, sizeof plan.threads);
  arguments.dynamic_shared = (uint32_t)plan.shared_bytes;
  teams = plan.teams[0], threads = plan.threads[0];

  // The CPU device knows a bare region by one more map.
  const ompw_device *found = OMPW_THE(ompw_find_device)(omp_get_default_device());
  enum { BASES, POINTERS, SIZES, TYPES, NAMES, MAPPERS, LISTS };
  int64_t longer[LISTS][given->count + 1];
  if (found && found->properties.target == OMPW_TARGET_CPU) {
    void *lists[LISTS] = {given->bases, given->pointers, given->sizes,
                          given->types, given->names,    given->mappers};
    for (int i = 0; i < LISTS; i++) {
      if (lists[i])
        memcpy(longer[i], lists[i], given->count * sizeof **longer);
      longer[i][given->count] = i == TYPES ? OMPW_OFFLOAD_TYPE_BARE_MARKER : 0;
    }
    arguments.count++;
    arguments.bases = (void **)longer[BASES], arguments.pointers = (void **)longer[POINTERS];
    arguments.sizes = longer[SIZES], arguments.types = longer[TYPES];
    arguments.names = given->names ? (void **)longer[NAMES] : NULL;
    arguments.mappers = given->mappers ? (void **)longer[MAPPERS] : NULL;
  }
  if (!found || __tgt_target_kernel(location, device, teams, threads, region, &arguments))
    ompw_fail("an exact launch needs a device, and this one could not run on any. Build with "
              "--offload=cpu for a machine without a GPU.");
  return 0;
}
