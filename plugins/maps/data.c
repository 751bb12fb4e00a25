// Orders the data constructs with queued work. Those that only count a reference up and down again,
// as a `target data` around data that is present does, need not wait.
#include "../check/check.h"
#include "../queue/engine.h"

_Atomic unsigned long ompw_unmappings;

// Each stands for one reference beyond the first.
enum { MOST_SPARES = 256 };
static struct {
  const ompw_device *device;
  const void *address;
  int64_t size;
} spares[MOST_SPARES];
static unsigned spare_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool is_counted(const ompw_offload_arguments *maps, unsigned i) {
  return ompw_is_mapped(maps->types[i]) && !(maps->types[i] & OMPW_OFFLOAD_TYPE_RETURN);
}

static bool has_forced(const ompw_offload_arguments *maps, int64_t direction) {
  for (unsigned i = 0; i < maps->count; i++) {
    int64_t type = maps->types[i];
    bool is_always =
        type & OMPW_OFFLOAD_TYPE_ALWAYS && type & (direction | OMPW_OFFLOAD_TYPE_ATTACH);
    if (type & OMPW_OFFLOAD_TYPE_DELETE || (is_always && !ompw_is_descriptor(maps, i)) ||
        (maps->mappers && maps->mappers[i]))
      return true;
  }
  return false;
}

static void add_spares(const ompw_device *device, const ompw_offload_arguments *maps,
                       unsigned long unmappings) {
  pthread_mutex_lock(&lock);
  for (unsigned i = 0; i < maps->count && spare_count < MOST_SPARES; i++)
    if (is_counted(maps, i) && unmappings == ompw_unmappings)
      spares[spare_count++] = (typeof(*spares)){device, maps->pointers[i], maps->sizes[i]};
  pthread_mutex_unlock(&lock);
}

static bool take_spare(const ompw_device *device, const void *address, int64_t size) {
  for (unsigned i = spare_count; i-- > 0;)
    if (spares[i].address == address && spares[i].size == size && spares[i].device == device) {
      spares[i] = spares[--spare_count];
      return true;
    }
  return false;
}

static bool take_spares(const ompw_device *device, const ompw_offload_arguments *maps) {
  bool has_all = true;
  pthread_mutex_lock(&lock);
  for (unsigned i = 0; has_all && i < maps->count; i++)
    has_all = !is_counted(maps, i) || take_spare(device, maps->pointers[i], maps->sizes[i]);
  pthread_mutex_unlock(&lock);
  return has_all;
}

static void forget_table(void) {
  pthread_mutex_lock(&lock);
  ompw_unmappings++;
  spare_count = 0;
  pthread_mutex_unlock(&lock);
  ompw_forget_links();
}

static void apply(ompw_data_function *function, const ompw_device *device,
                  const ompw_ident *location, const ompw_offload_arguments *maps) {
  function(location, device->number, (int32_t)maps->count, maps->bases, maps->pointers, maps->sizes,
           maps->types, maps->names, maps->mappers);
}

int ompw_begin_data(ompw_device *device, const ompw_ident *location,
                    const ompw_offload_arguments *maps) {
  unsigned long unmappings = ompw_unmappings;
  ompw_claim claim;
  ompw_claim_maps(&claim, device, maps, false);
  bool moves_data = claim.count || has_forced(maps, OMPW_OFFLOAD_TYPE_TO);
  ompw_link_state links = ompw_check_links(device, maps);
  // Nothing of a graph has run yet, so it may have a link that it has not used in another way.
  const ompw_stream *own = ompw_stream_in_use(device);
  bool writes =
      moves_data || (own && own->recording ? links == OMPW_LINKED_OTHERWISE : links != OMPW_LINKED);
  int status = writes ? ompw_settle(device, "a construct that maps new data") : 0;
  if (!status) {
    // A kernel may be reading a descriptor that is as it should be.
    int64_t types[maps->count + 1];
    void *bases[maps->count + 1]; // use_device_addr puts the device's addresses in their place
    ompw_offload_arguments needed = *maps, asked = *maps;
    for (unsigned i = 0; i < maps->count; i++) {
      types[i] =
          maps->types[i] & ~(moves_data || links != OMPW_LINKED ? 0 : OMPW_OFFLOAD_TYPE_ALWAYS);
      bases[i] = maps->bases[i];
    }
    needed.types = types;
    asked.bases = bases;
    apply(OMPW_ORIGINAL(__tgt_target_data_begin_mapper), device, location, &needed);
    if (moves_data)
      forget_table();
    else
      add_spares(device, maps, unmappings);
    ompw_note_links(device, &asked);
    ompw_check_name_maps(device->number, maps);
  }
  ompw_end_claim(&claim);
  return status;
}

int ompw_end_data(ompw_device *device, const ompw_ident *location,
                  const ompw_offload_arguments *maps) {
  ompw_data_function *end = OMPW_ORIGINAL(__tgt_target_data_end_mapper);
  if (!has_forced(maps, OMPW_OFFLOAD_TYPE_FROM) && take_spares(device, maps)) {
    apply(end, device, location, maps);
    return 0;
  }
  ompw_claim claim;
  ompw_claim_maps(&claim, device, maps, true);
  forget_table();
  int status =
      ompw_settle(device, "a construct that unmaps data") ?: ompw_await_users(device, &claim);
  if (!status)
    apply(end, device, location, maps);
  ompw_end_claim(&claim);
  return status;
}

int ompw_forsake_data(ompw_device *device, const void *host) {
  ompw_claim claim = {.ranges = &(ompw_range){host, 1, NULL}, .count = 1};
  forget_table();
  return ompw_settle(device, "a routine that unmaps data") ?: ompw_await_users(device, &claim);
}
