module kinds
  implicit none
  integer, parameter :: dp = selected_real_kind(15)
end module
