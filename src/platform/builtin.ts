interface NodePort {
  on(event: string, listener: (value: never) => void): void;
  postMessage(message: unknown, transfer?: ArrayBufferLike[]): void;
}

/** The little that acdat uses of Node's modules, which Deno has too. */
interface Builtins {
  "node:buffer": { Buffer: { compare(a: Uint8Array, b: Uint8Array): number } };
  "node:fs": { existsSync(path: string): boolean };
  "node:crypto": { hash(algorithm: string, bytes: Uint8Array): string };
  "node:module": { createRequire(url: string): (path: string) => unknown };
  "node:path": {
    sep: string;
    join(...parts: string[]): string;
    resolve(...parts: string[]): string;
    relative(from: string, to: string): string;
    dirname(path: string): string;
    basename(path: string): string;
    extname(path: string): string;
  };
  "node:url": { pathToFileURL(path: string): URL; fileURLToPath(url: string): string };
  "node:worker_threads": {
    Worker: new (url: URL, options: object) => NodePort & { terminate(): unknown };
    parentPort: NodePort;
  };
  "node:zlib": {
    crc32(bytes: Uint8Array | string, start?: number): number;
    inflateSync(bytes: Uint8Array, options: Record<string, number>): Uint8Array<ArrayBuffer>;
    inflateRawSync(bytes: Uint8Array, options: Record<string, number>): Uint8Array<ArrayBuffer>;
    deflateSync(bytes: Uint8Array, options: Record<string, number>): Uint8Array;
    deflateRawSync(bytes: Uint8Array, options: Record<string, number>): Uint8Array;
  };
}

export function hasBuiltins(): boolean {
  return "Deno" in globalThis;
}

/** Looked up and not imported, so that a browser can still load the modules around this one. */
export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] {
  const { process } = globalThis as unknown as {
    process: { getBuiltinModule(name: Name): Builtins[Name] };
  };
  return process.getBuiltinModule(name);
}
