// The 8-bit types' conversions against NVIDIA hardware, on the device and on the host.
// REQUIRES: O2
// RUN: %cxx %s -o %t && %run %t
#include "../record/fp8_cases.h"

#include "test.h"

static const unsigned recorded[FP8_DIGESTS] = {
#include "../record/fp8_results.inc"
};

int main() {
  unsigned digests[FP8_DIGESTS];
  CHECK_EQ(digest_fp8(digests), cudaSuccess);
  for (unsigned digest = 0; digest < FP8_DIGESTS; digest++) {
    unsigned on_host = 0;
    for (unsigned index = 0; index < FP8_CASES; index++)
      on_host += fp8_term(digest, index);
    CHECK_EQ(digests[digest], recorded[digest]);
    CHECK_EQ(on_host, recorded[digest]);
  }
  return test_finish();
}
