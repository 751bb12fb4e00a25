// What the AMD simulator cannot see: cache bits, fences, and the orders and scopes of atomics.
//
// DEFINE: %{compile} = %cc --offload-device-only -fno-offload-lto -S %s -o -
// DEFINE: %{check} = llc | FileCheck %s --implicit-check-not=s_swappc --implicit-check-not=flat_load \
// DEFINE:   --implicit-check-not=flat_atomic --implicit-check-not=cmpswap \
// DEFINE:   --implicit-check-not=scratch_store --implicit-check-not=buffer_store
// RUN: %{compile} --offload=gfx90a | %{check} --check-prefixes=ALL,G90A,CDNA,LOOPS \
// RUN:   -DDEVICE=' glc' -DSYSTEM=' glc' -DSTREAM=' glc slc' \
// RUN:   -DPUT_DEVICE= -DPUT_SYSTEM= -DPUT_STREAM=' glc slc'
// RUN: %{compile} --offload=gfx942 | %{check} --check-prefixes=ALL,G942,CDNA,NATIVE \
// RUN:   -DDEVICE=' sc1' -DSYSTEM=' sc0 sc1' -DSTREAM=' nt' \
// RUN:   -DPUT_DEVICE=' sc1' -DPUT_SYSTEM=' sc0 sc1' -DPUT_STREAM=' nt'
// RUN: %{compile} --offload=gfx1030 | %{check} --check-prefixes=ALL,G10,G10_11,LOOPS \
// RUN:   -DDEVICE=' glc dlc' -DSYSTEM=' glc dlc' -DSTREAM=' slc' \
// RUN:   -DPUT_DEVICE= -DPUT_SYSTEM= -DPUT_STREAM=' glc slc'
// RUN: %{compile} --offload=gfx1100 | %{check} --check-prefixes=ALL,G11,G10_11,LOOPS \
// RUN:   -DDEVICE=' glc' -DSYSTEM=' glc' -DSTREAM=' slc dlc' \
// RUN:   -DPUT_DEVICE= -DPUT_SYSTEM= -DPUT_STREAM=' glc slc dlc'
// RUN: %if llvm22 %{ %{compile} --offload=gfx1201 | %{check} --check-prefixes=ALL,G12,NATIVE \
// RUN:   -DDEVICE=' scope:SCOPE_DEV' -DSYSTEM=' scope:SCOPE_SYS' -DSTREAM=' th:TH_LOAD_NT' \
// RUN:   -DPUT_DEVICE=' scope:SCOPE_DEV' -DPUT_SYSTEM=' scope:SCOPE_SYS' \
// RUN:   -DPUT_STREAM=' th:TH_STORE_NT' %}
//
// RUN: %{compile} --offload=gfx90a -DOMPW_AMD_COARSE_GRAINED | llc \
// RUN:   | FileCheck %s --check-prefix=COARSE
// RUN: not %{compile} --offload=gfx1100 -Xopenmp-target=amdgcn-amd-amdhsa \
// RUN:   -mwavefrontsize64 2>&1 | FileCheck %s --check-prefix=WAVE64
// WAVE64: error: {{.*}}remove -mwavefrontsize64
#include <ompwarp.h>

// A kernel's pointers are known to be in these address spaces, but a function's are not.
#define GLOBAL __attribute__((address_space(1)))
#define SHARED __attribute__((address_space(3)))

#pragma omp begin declare target

#define LOADS(hint)                                           \
  int hint##_4(const int *from) { return ompw_##hint(from); } \
  ompw_float4 hint##_16(const ompw_float4 *from) { return ompw_##hint(from); }
#define STORES(hint)                                            \
  void hint##_4(int *to, int value) { ompw_##hint(to, value); } \
  void hint##_16(ompw_float4 *to, ompw_float4 value) { ompw_##hint(to, value); }

// ALL-LABEL: {{^}}ldg_4:
// ALL: global_load_{{(dword|b32) .*}}, off{{$}}
// ALL-LABEL: {{^}}ldg_16:
// ALL: global_load_{{(dwordx4|b128) .*}}, off{{$}}
LOADS(ldg)

// ALL-LABEL: {{^}}ldca_4:
// ALL: global_load_{{(dword|b32) .*}}, off{{$}}
// ALL-LABEL: {{^}}ldca_16:
// ALL: global_load_{{(dwordx4|b128) .*}}, off{{$}}
LOADS(ldca)

// ALL-LABEL: {{^}}ldcg_4:
// ALL: global_load_{{(dword|b32) .*}}, off[[DEVICE]]{{$}}
// ALL-LABEL: {{^}}ldcg_16:
// ALL: global_load_{{(dwordx4|b128) .*}}, off[[DEVICE]]{{$}}
LOADS(ldcg)

// ALL-LABEL: {{^}}ldcs_4:
// ALL: global_load_{{(dword|b32) .*}}, off[[STREAM]]{{$}}
// ALL-LABEL: {{^}}ldcs_16:
// ALL: global_load_{{(dwordx4|b128) .*}}, off[[STREAM]]{{$}}
LOADS(ldcs)

// ALL-LABEL: {{^}}ldlu_4:
// ALL: global_load_{{(dword|b32) .*}}, off[[STREAM]]{{$}}
// ALL-LABEL: {{^}}ldlu_16:
// ALL: global_load_{{(dwordx4|b128) .*}}, off[[STREAM]]{{$}}
LOADS(ldlu)

// On gfx11 a volatile access also bypasses the Infinity Cache.
// ALL-LABEL: {{^}}ldcv_4:
// ALL: global_load_{{(dword|b32) .*}}, off[[SYSTEM]]{{$}}
// ALL-LABEL: {{^}}ldcv_16:
// ALL: global_load_{{(dwordx4|b128) .*}}, off[[SYSTEM]]{{( dlc)?$}}
LOADS(ldcv)

// ALL-LABEL: {{^}}stwb_4:
// ALL: global_store_{{(dword|b32) .*}}, off{{$}}
// ALL-LABEL: {{^}}stwb_16:
// ALL: global_store_{{(dwordx4|b128) .*}}, off{{$}}
STORES(stwb)

// ALL-LABEL: {{^}}stcg_4:
// ALL: global_store_{{(dword|b32) .*}}, off[[PUT_DEVICE]]{{$}}
// ALL-LABEL: {{^}}stcg_16:
// ALL: global_store_{{(dwordx4|b128) .*}}, off[[PUT_DEVICE]]{{$}}
STORES(stcg)

// ALL-LABEL: {{^}}stcs_4:
// ALL: global_store_{{(dword|b32) .*}}, off[[PUT_STREAM]]{{$}}
// ALL-LABEL: {{^}}stcs_16:
// ALL: global_store_{{(dwordx4|b128) .*}}, off[[PUT_STREAM]]{{$}}
STORES(stcs)

// ALL-LABEL: {{^}}stwt_4:
// ALL: global_store_{{(dword|b32) .*}}, off[[PUT_SYSTEM]]{{$}}
// ALL-LABEL: {{^}}stwt_16:
// ALL: global_store_{{(dwordx4|b128) .*}}, off[[PUT_SYSTEM]]{{( dlc)?$}}
STORES(stwt)

// ALL-LABEL: {{^}}fence_block:
// ALL: global_store
// G10_11: s_waitcnt_vscnt null, 0x0
// G10_11: buffer_gl0_inv
// G12: s_wait_storecnt
// G12: global_inv scope:SCOPE_SE
// CDNA-NOT: buffer_
// ALL: global_store
void fence_block(GLOBAL int *data) { data[0] = 1, ompw_threadfence_block(), data[9] = 2; }

// ALL-LABEL: {{^}}fence_device:
// ALL: global_store
// G942: buffer_wbl2 sc1
// CDNA: s_waitcnt vmcnt(0)
// G90A: buffer_wbinvl1_vol
// G942: buffer_inv sc1
// G10_11: s_waitcnt_vscnt null, 0x0
// G10_11-DAG: buffer_gl1_inv
// G10_11-DAG: buffer_gl0_inv
// G12: s_wait_storecnt
// G12: global_inv scope:SCOPE_DEV
// ALL: global_store
void fence_device(GLOBAL int *data) { data[0] = 1, ompw_threadfence(), data[9] = 2; }

// ALL-LABEL: {{^}}fence_system:
// ALL: global_store
// G90A: buffer_wbl2
// G942: buffer_wbl2 sc0 sc1
// CDNA: s_waitcnt vmcnt(0)
// G90A: buffer_invl2
// G942: buffer_inv sc0 sc1
// G10_11: s_waitcnt_vscnt null, 0x0
// G10_11: buffer_gl1_inv
// G12: global_wb scope:SCOPE_SYS
// G12: global_inv scope:SCOPE_SYS
// ALL: global_store
void fence_system(GLOBAL int *data) { data[0] = 1, ompw_threadfence_system(), data[9] = 2; }

// ALL-LABEL: {{^}}load_relaxed_block:
// ALL: global_load_{{.*}}, off{{( sc0| glc| scope:SCOPE_SE)?$}}
// ALL-NOT: inv
int load_relaxed_block(GLOBAL int *from) { return ompw_atomic_load_block((int *)from); }

// ALL-LABEL: {{^}}load_acquire_device:
// ALL: global_load_{{.*}}, off[[DEVICE]]{{$}}
// ALL: s_wait{{cnt vmcnt\(0\)|_loadcnt 0x0}}
// ALL: {{buffer_wbinvl1_vol|buffer_inv sc1|buffer_gl1_inv|global_inv scope:SCOPE_DEV}}
int load_acquire_device(GLOBAL int *from) {
  return ompw_atomic_load((int *)from, OMPW_ACQUIRE, OMPW_SCOPE_DEVICE);
}

// ALL-LABEL: {{^}}store_release_system:
// ALL: global_store
// ALL: {{buffer_wbl2|s_waitcnt_vscnt|global_wb scope:SCOPE_SYS}}
// ALL: global_store_{{.*}}, off[[PUT_SYSTEM]]{{$}}
// ALL-NOT: inv
void store_release_system(GLOBAL int *data, GLOBAL int *flag) {
  *data = 1;
  ompw_atomic_store((int *)flag, 1, OMPW_RELEASE, OMPW_SCOPE_SYSTEM);
}

// ALL-LABEL: {{^}}add_acq_rel:
// ALL: global_store
// ALL: {{s_waitcnt vmcnt\(0\)|s_waitcnt_vscnt|s_wait_storecnt}}
// ALL: global_atomic_add{{.*}} {{glc|sc0|scope:SCOPE_DEV}}{{$}}
// ALL: {{buffer_wbinvl1_vol|buffer_inv sc1|buffer_gl1_inv|global_inv scope:SCOPE_DEV}}
int add_acq_rel(GLOBAL int *data, GLOBAL int *counter) {
  *data = 1;
  return ompw_atomic_add((int *)counter, 1, OMPW_ACQ_REL, OMPW_SCOPE_DEVICE);
}

// PCIe carries these three, so they need no loop at any scope.
// ALL-LABEL: {{^}}over_pcie:
// ALL: global_atomic_add{{.*}} {{glc|sc0 sc1|scope:SCOPE_SYS}}{{$}}
// ALL: global_atomic_swap{{.*}} {{glc|sc0 sc1|scope:SCOPE_SYS}}{{$}}
// ALL: global_atomic_cmpswap{{.*}} {{glc|sc0 sc1|scope:SCOPE_SYS}}{{$}}
// ALL-NOT: {{inv|s_cbranch}}
int over_pcie(GLOBAL int *to, int value) {
  value = ompw_atomic_exch_system((int *)to, ompw_atomic_add_system((int *)to, value));
  return ompw_atomic_cas_system((int *)to, 0, value);
}

// ALL-LABEL: {{^}}or_system:
// ALL: global_atomic_cmpswap
// ALL-NOT: atomic_or
int or_system(GLOBAL int *to, int value) { return ompw_atomic_or_system((int *)to, value); }

// ALL-LABEL: {{^}}max_device:
// LOOPS: global_atomic_cmpswap
// NATIVE: global_atomic_{{smax|max_i32}}
// COARSE-LABEL: {{^}}max_device:
// COARSE-NOT: cmpswap
// COARSE: global_atomic_smax
int max_device(GLOBAL int *to, int value) { return ompw_atomic_max((int *)to, value); }

// The loop that stands beside the instruction serves addends near the subnormal range.
// ALL-LABEL: {{^}}add_float:
// ALL-DAG: global_atomic_cmpswap
// NATIVE-DAG: global_atomic_add_f32
// LOOPS-NOT: add_f32 {{.*}} off
// COARSE-LABEL: {{^}}add_float:
// COARSE-NOT: cmpswap
// COARSE: global_atomic_add_f32
float add_float(GLOBAL float *to, float value) { return ompw_atomic_add((float *)to, value); }

// ALL-LABEL: {{^}}add_double:
// G942: global_atomic_add_f64
// LOOPS: global_atomic_cmpswap
// G12: global_atomic_cmpswap
double add_double(GLOBAL double *to, double value) { return ompw_atomic_add((double *)to, value); }

// ALL-LABEL: {{^}}add_float_fast:
// CDNA: global_atomic_add_f32
// G10: global_atomic_cmpswap
// G11: global_atomic_add_f32
// G12: global_atomic_add_f32
float add_float_fast(GLOBAL float *to, float value) {
  return ompw_atomic_add_fast((float *)to, value);
}

// ALL-LABEL: {{^}}add_double_fast:
// CDNA: global_atomic_add_f64
// G10_11: global_atomic_cmpswap
// G12: global_atomic_cmpswap
double add_double_fast(GLOBAL double *to, double value) {
  return ompw_atomic_add_fast((double *)to, value);
}

// ALL-LABEL: {{^}}in_shared:
// ALL: ds_add_rtn_f32
// ALL: ds_max_rtn_i32
// ALL: ds_xor_rtn_b32
// ALL: ds_inc_rtn_u32
// CDNA: ds_add_rtn_f64
double in_shared(SHARED void *to, float value) {
  int old = ompw_atomic_max((int *)to, (int)ompw_atomic_add((float *)to, value));
  old = (int)ompw_atomic_inc((unsigned *)to, ompw_atomic_xor((int *)to, old));
  return ompw_atomic_add((double *)to, old);
}

// ALL-LABEL: {{^}}max_float_in_shared:
// ALL-DAG: ds_max_rtn_i32
// ALL-DAG: ds_min_rtn_u32
float max_float_in_shared(SHARED float *to, float value) {
  return ompw_atomic_max((float *)to, value);
}

// The compiler's own choice there has 20 bits.
// ALL-LABEL: {{^}}wide_clock:
// G10: s_memtime
// G11: MSG_RTN_GET_REALTIME
long long wide_clock(void) { return ompw_clock64(); }

#pragma omp end declare target
