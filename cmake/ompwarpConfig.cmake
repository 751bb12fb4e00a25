include("${CMAKE_CURRENT_LIST_DIR}/OmpwarpTarget.cmake")
get_filename_component(ompwarp_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
ompwarp_add_target("${ompwarp_PREFIX}")
