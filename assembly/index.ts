// Kernels allocate nothing. The caller lays out every buffer above `heapBase` and passes pointers.

export function heapBase(): usize {
  return __heap_base;
}
