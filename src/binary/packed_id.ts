import type { Layout } from "./layout.ts";
import { checkInteger, idOf, u16 } from "./numbers.ts";
import type { Reader } from "./reader.ts";

const IS_LONG = 0x8000;
const FIRST_LONG_OFFSET = 0x4000;

/** An id of the named type, stored as its offset from `base` in one 16-bit word or two. */
export function packedId(type: string, base: number): Layout<number> {
  const check = (id: unknown): number => checkInteger(id, base, base + 0x3FFFFFFF);

  function read(reader: Reader): number {
    const { view, at } = reader;
    const first = view.getUint16(at, true);
    const isLong = first >= IS_LONG;
    const offset = isLong ? (first & 0x3FFF) << 16 | view.getUint16(at + 2, true) : first;
    reader.at += isLong ? 4 : 2;
    if (isLong !== offset >= FIRST_LONG_OFFSET || first >= 0xC000) {
      reader.remember(type, base + offset, at, reader.at);
    }
    return base + offset;
  }

  const layout: Layout<number> = {
    minSize: 2,
    emit: (code) => code.call(read),
    write(out, id, scope): void {
      const offset = check(id) - base;
      if (out.respell(type, id)) return;
      if (offset >= FIRST_LONG_OFFSET) u16.write(out, IS_LONG | offset >> 16, scope);
      u16.write(out, offset & 0xFFFF, scope);
    },
    toJson: u16.toJson,
    // 0 is the value of one that a condition leaves out.
    fromJson: (json) => json === 0 ? 0 : check(json),
    empty: () => 0,
  };
  return idOf(type, layout);
}
