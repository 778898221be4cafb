/** Writes an id the way acdat prints them: `0x0600202E`. */
export function formatId(id: number): string {
  return `0x${(id >>> 0).toString(16).toUpperCase().padStart(8, "0")}`;
}

/** JavaScript's `<<` and `|` make an id from 0x80000000 up negative. This gives it back. */
export function unsignedId(id: number): number {
  return id === (id | 0) ? id >>> 0 : id;
}

/** Reads a hexadecimal id, with or without `0x`, in either case. Other text gives `undefined`. */
export function parseId(text: string): number | undefined {
  const digits = /^(?:0x)?([0-9a-f]{1,8})$/i.exec(text.trim())?.[1];
  return digits === undefined ? undefined : parseInt(digits, 16);
}

/**
 * The ids that typed text can mean, the hexadecimal one first. Servers' databases and acdat's JSON
 * write ids in decimal, and never with a leading zero.
 */
export function idReadings(text: string): number[] {
  const decimal = /^[1-9]\d{0,9}$/.test(text.trim()) ? Number(text) : undefined;
  const readings = [parseId(text), decimal].filter((id) => id !== undefined && id < 2 ** 32);
  return [...new Set(readings as number[])];
}
