! CUDA Fortran's warp matrices, split barriers, bulk copies and clusters.
! REQUIRES: llvm22
! RUN: mkdir -p %t.modules && %fc -module-dir %t.modules %if cpu || sm_90 %{-DCLUSTERS%} %s -o %t
! RUN: %run %t
! RUN: %if amd %{not %fc -module-dir %t.modules -DCLUSTERS %s -o %t 2>&1 | grep 'has no clusters'%}
#include "Inputs/checks.F90"

module kernels
  use, intrinsic :: iso_c_binding, only: c_f_pointer
  use checks
  use ompwarp
  implicit none

contains

  ! Each warp makes 32 rows of c = a transpose(b) + 3, and also stores its transpose.
  subroutine halves(a, b, c, turned)
    !$omp declare target
    real(2) :: a(64, 32), b(8, 32)
    real :: c(64, 8), turned(8, 64)
    type(subMatrixA_m32n8k16_Real2_Cmajor) :: left
    type(subMatrixB_m32n8k16_Real2_Rmajor) :: right
    type(subMatrixC_m32n8k16_Real4) :: sums
    integer :: row, k
    row = 32*ompw_warp_id() - 31
    sums = 1.0
    do k = 1, 32, 16
      call wmmaLoadMatrix(left, a(row, k), 64)
      call wmmaLoadMatrix(right, b(1, k), 8)
      call wmmaMatmul(sums, left, right, sums)
    end do
    sums%x = sums%x + 2
    call wmmaStoreMatrix(c(row, 1), sums, 64)
    call wmmaStoreMatrix(turned(1, row), sums, 8, WMMARowMajor)
  end subroutine

  ! c = a(:, :4) b(:4, :), and d = d + transpose(a) b.
  subroutine doubles(a, b, c, d)
    !$omp declare target
    real(8) :: a(8, 16), b(8, 16), c(8, 8), d(16, 16)
    type(subMatrixA_m8n8k4_Real8_Cmajor) :: left
    type(subMatrixB_m8n8k4_Real8_Cmajor) :: right
    type(subMatrixC_m8n8k4_Real8) :: sums
    type(subMatrixA_m16n16k8_Real8_Rmajor) :: large_left
    type(subMatrixB_m16n16k8_Real8_Cmajor) :: large_right
    type(subMatrixC_m16n16k8_Real8) :: large_sums
    call wmmaLoadMatrix(left, a, 8)
    call wmmaLoadMatrix(right, b, 8)
    call wmmaMatmul(sums, left, right)
    call wmmaStoreMatrix(c, sums, 8)
    call wmmaLoadMatrix(large_left, a, 8)
    call wmmaLoadMatrix(large_right, b, 8)
    call wmmaLoadMatrix(large_sums, d, 16)
    call wmmaMatmul(large_sums, large_left, large_right, large_sums)
    call syncwarp()
    call wmmaStoreMatrix(d, large_sums, 16)
  end subroutine

  subroutine bytes(values)
    !$omp declare target
    real :: values(32)
    integer(1) :: codes(32, 16)
    type(subMatrixA_m16n16k32_E4M3_Rmajor) :: left
    type(subMatrixB_m16n16k32_E4M3_Cmajor) :: right
    type(subMatrixC_m16n16k32_Real4) :: sums
    call ompw_shared(codes)
    codes(threadIdx%x, :) = ompw_float_to_e4m3(values(threadIdx%x))
    call syncthreads()
    call wmmaLoadMatrix(left, codes, 32)
    call wmmaLoadMatrix(right, codes, 32)
    call wmmaMatmul(sums, left, right)
    CHECK(all(sums%x == sum(values**2)) .and. ompw_e4m3_to_float(codes(3, 9)) == values(3))
  end subroutine

  ! Reverses the array, whose halves come and go by the two kinds of call.
  subroutine reverse(values)
    !$omp declare target
    real(8) :: values(64), tile(64), own
    integer(8) :: barrier, token
    call ompw_shared(tile)
    call ompw_shared(barrier)
    if (threadIdx%x == 1) call barrier_init(barrier, blockDim%x)
    call syncthreads()
    if (threadIdx%x == 1) then
      call tma_bulk_load(barrier, values, tile, 32)
      call tma_bulk_g2s(barrier, values(33), tile(33), 256)
    end if
    token = barrier_arrive(barrier, merge(256, 0, threadIdx%x == 1))
    CHECK(barrier_try_wait(barrier, token) == 1)
    own = tile(65 - threadIdx%x)
    token = barrier_arrive(barrier)
    do while (barrier_try_wait_sleep(barrier, token, 100) == 0)
    end do
    tile(threadIdx%x) = own
    call fence_proxy_async()
    call syncthreads()
    if (threadIdx%x == 1) call tma_bulk_store(tile, values, 32)
    if (threadIdx%x == 2) call tma_bulk_s2g(tile(33), values(33), 256)
  end subroutine

#ifdef CLUSTERS
  subroutine pairs()
    !$omp declare target
    type(cluster_group) :: cluster
    type(dim3) :: index, sizes
    integer :: number
    integer, pointer :: other
    call ompw_cluster_dims(1, 2, 1)
    call ompw_shared(number)
    cluster = this_cluster()
    index = cluster_block_index()
    sizes = cluster_dim_blocks()
    CHECK(cluster%size == 2 .and. cluster%rank == 2 - mod(blockIdx%y, 2))
    CHECK(index%x == 1 .and. index%y == cluster%rank .and. sizes%y == 2)
    if (threadIdx%x == 1) number = 10*blockIdx%x + blockIdx%y
    call syncthreads(cluster)
    call c_f_pointer(cluster_map_shared_rank(number, 3 - cluster%rank), other)
    CHECK(other == 10*blockIdx%x + blockIdx%y + 3 - 2*cluster%rank)
    call syncthreads(cluster)
  end subroutine
#endif

end module

program matrices
  use kernels
  implicit none
  real(2), allocatable :: a(:, :), b(:, :)
  real, allocatable :: c(:, :), turned(:, :)
  real(8), allocatable :: x(:, :), y(:, :), z(:, :), w(:, :), values(:)
  real :: small(32)
  integer :: i

  a = reshape([(mod(i*i, 13) - 6, i=1, 64*32)], [64, 32])
  b = reshape([(mod(i*7, 11) - 5, i=1, 8*32)], [8, 32])
  allocate (c(64, 8), turned(8, 64))
  call ompw_launch(1, 64)
  !$omp target
  call halves(a, b, c, turned)
  !$omp end target
  CHECK(all(c == matmul(real(a), transpose(real(b))) + 3) .and. all(turned == transpose(c)))

  x = reshape([(i*i - 999, i=1, 128)], [8, 16])
  y = x(8:1:-1, :) + 5
  w = spread(x(2, :), 1, 16)
  allocate (z(8, 8))
  call ompw_launch(1, 32)
  !$omp target
  call doubles(x, y, z, w)
  !$omp end target
  CHECK(all(z == matmul(x(:, :4), y(:4, :8))))
  CHECK(all(w == spread(x(2, :), 1, 16) + matmul(transpose(x), y)))

  small = [(mod(i, 9) - 4, i=1, 32)]
  call ompw_launch(1, 32)
  !$omp target
  call bytes(small)
  !$omp end target

  values = [(i, i=1, 64)]
  call ompw_launch(1, 64)
  !$omp target
  call reverse(values)
  !$omp end target
  CHECK(all(values == [(65 - i, i=1, 64)]))

#ifdef CLUSTERS
  call ompw_launch(dim3(3, 4, 1), 40)
  !$omp target
  call pairs()
  !$omp end target
#endif
  call finish()
end program
