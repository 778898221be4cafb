/** A 32-bit float, as a part for {@link pack}. */
export const float = (value) => new Uint8Array(Float32Array.of(value).buffer);

/** Joins bytes. A number is a 32-bit word, a list is bytes, and a string its ASCII. */
export function pack(...parts) {
  const bytesOf = (part) => {
    if (typeof part === "number") return new Uint8Array(Uint32Array.of(part).buffer);
    return typeof part === "string" ? new TextEncoder().encode(part) : Uint8Array.from(part);
  };
  return new Uint8Array(Buffer.concat(parts.map(bytesOf)));
}

export const zeros = (size) => new Uint8Array(size);
