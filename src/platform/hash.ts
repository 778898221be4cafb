/** Web Crypto only has a digest that waits, which costs many times the hash of a small record. */
export function sha256Hex(bytes: Uint8Array): string {
  // Looked up here and not imported, so that a browser can still load the modules around this one.
  const { process } = globalThis as unknown as {
    process: { getBuiltinModule(name: string): { hash(name: string, bytes: Uint8Array): string } };
  };
  return process.getBuiltinModule("node:crypto").hash("sha256", bytes);
}
