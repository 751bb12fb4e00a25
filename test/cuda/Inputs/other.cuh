extern __managed__ int seen;
__device__ int only_on_device(int value);

void set_other_factor(int value);
__global__ void in_other_file(int value);

template <typename T> __global__ void in_header(T value) { seen = only_on_device(value); }
