# As one is written for nvcc.
CC = nvcc
FLAGS = -std=c++14 -O3 -Xcompiler -Wall,-fno-strict-aliasing -gencode arch=compute_90,code=sm_90 \
  -Xptxas -v --expt-relaxed-constexpr -lineinfo -D TERM=4

program: main.o twice.o
	$(CC) $(FLAGS) -dlink $^ -o linked.o
	$(CC) $(FLAGS) $^ linked.o -lcudart -o $@

main.o: main.cu
	$(CC) $(FLAGS) -dc $< -o $@

twice.o: twice.cpp
	$(CC) $(FLAGS) -x cu -dc $< -o $@
