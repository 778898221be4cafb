/** Frees the whole buffer behind `bytes` now, without a collection. Nothing may use it after. */
export function release({ buffer }: Uint8Array): void {
  (buffer as ArrayBuffer).transfer(0);
}
