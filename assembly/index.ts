// Kernels allocate nothing. The caller lays out every buffer above `heapBase` and passes pointers.

export function heapBase(): usize {
  return __heap_base;
}

export { decodeBc1, decodeBc2, decodeBc3 } from "./bc";
export { decodePalette, preparePalette } from "./palette";
export { triangulate } from "./triangulate";
export { classify } from "./classify";
export {
  beginSelection,
  finishSelection,
  firstSortedPick,
  selectRows,
  sortedPickCount,
} from "./select";
