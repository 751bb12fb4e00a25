# The wrappers, which are Python. The system's interpreter is preferred, as it outlasts a user's.
find_program(OMPWARP_PYTHON NAMES python3.13 python3.12 python3.11 python3.10 python3.9 python3
             NAMES_PER_DIR HINTS /usr/bin DOC "The wrappers' interpreter, Python 3.9 or later")
execute_process(COMMAND "${OMPWARP_PYTHON}" -c "import sys; sys.exit(sys.version_info < (3, 9))"
                RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "ompwarp needs Python 3.9 or later. Name one with -DOMPWARP_PYTHON=FILE.")
endif()
set(ompwarp_probe_command "${OMPWARP_PYTHON}" -B "${PROJECT_SOURCE_DIR}/tools/probe")

function(ompwarp_add_wrappers)
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/tools" tools/driver/*.py
       tools/driver/hlfir/*.py)
  foreach(file IN LISTS modules ITEMS targets.def)
    configure_file(tools/${file} lib/ompwarp/${file} COPYONLY)
  endforeach()
  foreach(name ptxas nvlink)
    configure_file(tools/ptxas lib/ompwarp/toolkit/bin/${name} COPYONLY)
  endforeach()
  # An installed tree may be read-only, and compiling the modules would double each start.
  execute_process(COMMAND "${OMPWARP_PYTHON}" -m compileall -qf -d driver --invalidation-mode
                          checked-hash "${PROJECT_BINARY_DIR}/lib/ompwarp/driver"
                  COMMAND_ERROR_IS_FATAL ANY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS tools/wrapper.py)
  file(READ tools/wrapper.py text)
  foreach(name cc c++ fc info)
    set(wrapper "${PROJECT_BINARY_DIR}/bin/ompwarp-${name}")
    file(CONFIGURE OUTPUT "${wrapper}" CONTENT "#!${OMPWARP_PYTHON} -IS\n${text}" @ONLY)
    file(CHMOD "${wrapper}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                                        WORLD_READ WORLD_EXECUTE)
  endforeach()
endfunction()
