# The console's own locals must stay on the stack: it also reports that the heap is full.
ompwarp_add_device_code(SOURCES console.c ARCHS ${OMPWARP_AMD_ARCHS}
                        FLAGS -fopenmp-cuda-mode -Wno-unused-parameter)
