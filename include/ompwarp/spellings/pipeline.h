// libcu++'s cuda::pipeline: a thread's own batches of copies, or a ring of stages that a group
// shares.
#ifndef OMPWARP_SPELLINGS_PIPELINE_H
#define OMPWARP_SPELLINGS_PIPELINE_H

#include "barrier.h"

extern "C++" {
namespace cuda {

enum class pipeline_role { producer, consumer };

template <thread_scope Scope> struct ompw_pipeline_stage {
  barrier<Scope> produced, consumed;
};

template <thread_scope Scope, uint8_t Stages> struct pipeline_shared_state {
  ompw_pipeline_stage<Scope> stages[Stages];
  unsigned count; // of producers while it is made, and then of the threads that have yet to quit
};

template <thread_scope Scope> class pipeline {
public:
  OMPW_METHOD pipeline(ompw_pipeline_stage<Scope> *stages, unsigned stage_count, unsigned *users)
      : stages(stages), users(users), stage_count(stage_count) {}
  pipeline(const pipeline &) = delete;
  pipeline &operator=(const pipeline &) = delete;

  // The first round finds the phase before the first, which counts as ended.
  OMPW_METHOD void producer_acquire(OMPW_SITE) {
    stages[head.stage].consumed.wait_parity(!head.parity, site);
  }
  OMPW_METHOD void producer_commit(OMPW_SITE) {
    stages[head.stage].produced.track(site);
    stages[head.stage].produced.arrive(1, site);
    head.advance(stage_count);
  }
  OMPW_METHOD void consumer_wait(OMPW_SITE) {
    stages[tail.stage].produced.wait_parity(tail.parity, site);
  }
  OMPW_METHOD void consumer_release(OMPW_SITE) {
    stages[tail.stage].consumed.arrive(1, site);
    tail.advance(stage_count);
  }

  // Returns whether the caller was the last to use the state.
  OMPW_METHOD bool quit() {
    return ompw_arch_atomic_add_u32(users, ~0U, OMPW_ACQ_REL, OMPW_SCOPE_SYSTEM) == 1;
  }

private:
  struct position {
    unsigned stage = 0;
    bool parity = false;
    OMPW_METHOD void advance(unsigned count) {
      stage = stage + 1 == count ? 0 : stage + 1;
      parity ^= stage == 0;
    }
  };

  ompw_pipeline_stage<Scope> *stages;
  unsigned *users, stage_count;
  position head, tail;
};

template <> class pipeline<thread_scope_thread> {
public:
  OMPW_METHOD void producer_acquire() {}
  OMPW_METHOD void producer_commit() { ompw_pipeline_commit(), ++batches; }
  OMPW_METHOD void consumer_wait() { ompw_pipeline_wait_prior(batches ? batches - 1 : 0); }
  OMPW_METHOD void consumer_release() { batches -= batches != 0; }
  OMPW_METHOD bool quit() { return true; }

  unsigned batches = 0; // committed, and not yet released
};

OMPW_INLINE pipeline<thread_scope_thread> make_pipeline() { return {}; }

template <uint8_t Pending>
OMPW_INLINE void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &own) {
  ompw_pipeline_wait_prior(Pending);
  own.batches = own.batches < Pending ? own.batches : Pending;
}

template <thread_scope Scope>
OMPW_INLINE void pipeline_producer_commit(pipeline<thread_scope_thread> &, barrier<Scope> &done,
                                          OMPW_SITE) {
  done.track(site);
}

namespace ompw_detail {
template <typename Group, thread_scope Scope, uint8_t Stages>
OMPW_INLINE pipeline<Scope> share(const Group &group, pipeline_shared_state<Scope, Stages> *state,
                                  size_t producers, size_t consumers) {
  for (size_t i = group.thread_rank(); i < Stages; i += group.size()) {
    init(&state->stages[i].produced, (ptrdiff_t)producers);
    init(&state->stages[i].consumed, (ptrdiff_t)consumers);
  }
  if (group.thread_rank() == 0)
    state->count = (unsigned)group.size();
  group.sync();
  return pipeline<Scope>(state->stages, Stages, &state->count);
}
} // namespace ompw_detail

// Every thread both produces and consumes.
template <typename Group, thread_scope Scope, uint8_t Stages>
OMPW_INLINE pipeline<Scope> make_pipeline(const Group &group,
                                          pipeline_shared_state<Scope, Stages> *state) {
  return ompw_detail::share(group, state, group.size(), group.size());
}

// That many produce, and the others consume.
template <typename Group, thread_scope Scope, uint8_t Stages>
OMPW_INLINE pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, size_t producers) {
  return ompw_detail::share(group, state, producers, group.size() - producers);
}

template <typename Group, thread_scope Scope, uint8_t Stages>
OMPW_INLINE pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, pipeline_role role) {
  if (group.thread_rank() == 0)
    state->count = 0;
  group.sync();
  if (role == pipeline_role::producer)
    ompw_arch_atomic_add_u32(&state->count, 1, OMPW_RELAXED, OMPW_SCOPE_DEVICE);
  group.sync();
  size_t producers = state->count;
  group.sync();
  return make_pipeline(group, state, producers);
}

// The group copies the bytes as a part of the pipeline's next stage.
template <typename Group, typename T, typename U, typename Size, thread_scope Scope>
OMPW_INLINE async_contract_fulfillment memcpy_async(const Group &group, T *to, const U *from,
                                                    Size size, pipeline<Scope> &, OMPW_SITE) {
  ompw_detail::copy(group, to, from, size, site);
  return async_contract_fulfillment::async;
}

template <typename T, typename U, typename Size, thread_scope Scope>
OMPW_INLINE async_contract_fulfillment memcpy_async(T *to, const U *from, Size size,
                                                    pipeline<Scope> &stages, OMPW_SITE) {
  return memcpy_async(ompw_detail::one_thread(), to, from, size, stages, site);
}

} // namespace cuda
}

#endif
