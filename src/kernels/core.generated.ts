// Generated from assembly/ by `deno task build`. Do not edit.

export const CORE_WASM: string =
  "AGFzbQEAAAABBQFgAAF/AwIBAAUDAQAABxUCCGhlYXBCYXNlAAAGbWVtb3J5AgAKBwEFAEGACAs=";
