import { builtin } from "./builtin.ts";

/** Web Crypto only has a digest that waits, which costs many times the hash of a small record. */
export function sha256Hex(bytes: Uint8Array): string {
  return builtin("node:crypto").hash("sha256", bytes);
}
