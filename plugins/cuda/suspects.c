// Finds out which queued kernel has failed. The driver only says that one has.
//
// A mark between two kernels costs about as much as a launch. So only the first launches of each
// kernel stand between marks, as most faults show there. Later ones are named as a group.
#include "streams.h"

#include <stdio.h>
#include <stdlib.h>

static ompw_cuda_suspects *suspects_of(const ompw_stream *stream) {
  return &((ompw_cuda_stream *)stream->state)->suspects;
}

// The words are never freed.
static volatile uint32_t *new_word(void) {
  enum { WORDS = 1024 };
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static uint32_t *page;
  static unsigned left;
  pthread_mutex_lock(&lock);
  if (!left &&
      !CALL(cuMemHostAlloc, (void **)&page, WORDS * sizeof *page, HOST_PORTABLE | HOST_MAPPED))
    left = WORDS;
  uint32_t *word = left ? &page[--left] : NULL;
  pthread_mutex_unlock(&lock);
  if (word)
    *word = 0;
  return word;
}

void ompw_cuda_prepare_marks(ompw_stream *stream) {
  ompw_cuda_suspects *known = suspects_of(stream);
  known->passed = known->passed ?: new_word();
}

void ompw_cuda_end_span(ompw_stream *stream) {
  ompw_cuda_suspects *known = suspects_of(stream);
  ompw_cuda_prepare_marks(stream);
  void *native = ((ompw_cuda_stream *)stream->state)->native;
  if (known->passed && !CALL(cuStreamWriteValue32_v2, native, known->passed, known->span + 1, 0))
    known->span++;
}

static uint32_t current_span(const ompw_cuda_suspects *known) {
  return known->passed ? *known->passed : 0;
}

void ompw_cuda_suspect(ompw_stream *stream, ompw_kernel_use use, bool stands_alone) {
  ompw_cuda_suspects *known = suspects_of(stream);
  if (stream->awaited == stream->submitted)
    known->count = known->has_others = false;
  if (stands_alone && known->count && known->list[known->count - 1].span == known->span)
    ompw_cuda_end_span(stream);
  for (unsigned i = known->count; i > 0 && known->list[i - 1].span == known->span; i--)
    if (known->list[i - 1].use.kernel == use.kernel)
      return;
  if (known->count == OMPW_MOST_SUSPECTS) {
    known->count = 0;
    for (unsigned i = 0; i < OMPW_MOST_SUSPECTS; i++)
      if (known->list[i].span >= current_span(known))
        known->list[known->count++] = known->list[i];
  }
  if (known->count < OMPW_MOST_SUSPECTS)
    known->list[known->count++] = (typeof(*known->list)){use, known->span};
  else
    known->has_others = true;
}

static int name_culprit(const ompw_device *device, int status) {
  char names[768] = "";
  size_t count = 0, length = 0;
  bool has_others = false;
  OMPW_FOR_STREAMS(stream, device) {
    const ompw_cuda_suspects *known = suspects_of(stream);
    if (stream->awaited == stream->submitted)
      continue;
    has_others |= known->has_others;
    for (unsigned i = 0; i < known->count && length < sizeof names; i++)
      if (known->list[i].span == current_span(known))
        length +=
            (size_t)snprintf(names + length, sizeof names - length, "%s%s", count++ ? " or " : "",
                             ompw_name_kernel(known->list[i].use.name, known->list[i].use.site));
  }
  return ompw_refuse(status,
                     "%s%s failed on device %d: %s. %sThe CPU device (--offload=cpu) or "
                     "compute-sanitizer can show where.",
                     count ? names : "a kernel", count && has_others ? " or another" : "",
                     device->number, error_text(status),
                     count == 1 && !has_others ? "" : "CUDA_LAUNCH_BLOCKING=1 tells which. ");
}

int ompw_cuda_explain(ompw_device *device, int status, const char *what) {
  if (status == 0 || status == OMPW_NOT_READY)
    return status;
  if (!is_fault(status))
    return ompw_refuse(status, "NVIDIA's driver has refused %s on device %d: %s.", what,
                       device->number, error_text(status));
  device->failure = status;
  return name_culprit(device, status);
}
