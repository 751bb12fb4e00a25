// A launch in C refuses a kernel expression that only the host could evaluate. One in C++ takes
// any.
// RUN: not %cc --offload=cpu -Wno-error --offload-host-only -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
// RUN: %cxx --offload=cpu -x c++ -c %s -o %t
#include <ompwarp/launch.h>

typedef void (*kernel)(int);
typedef struct job {
  kernel run;
} job;

void launches(kernel *list, job *next, int i) {
  kernel table[2] = {list[0], list[1]};
  OMPW_LAUNCH(table[i], 1, 1, 0, i);
  // CHECK: :[[@LINE+1]]:{{.*}} error: a launch cannot read its kernel from this expression; store
  OMPW_LAUNCH(list[i], 1, 1, 0, i);
  // CHECK: :[[@LINE+1]]:{{.*}} error: a launch cannot read
  OMPW_LAUNCH(next->run, 1, 1, 0, i);
  // CHECK: :[[@LINE+1]]:{{.*}} error: a launch cannot read
  OMPW_LAUNCH(table[i++], 1, 1, 0, 0);
  // CHECK: :[[@LINE+1]]:{{.*}} error: a launch cannot read
  OMPW_LAUNCH_ASYNC((), table[i], 1, 1, 0, i);
}
