#include <stdio.h>

int count_odd_threads(int threads);

int main(void) { printf("%d odd threads\n", count_odd_threads(301)); }
