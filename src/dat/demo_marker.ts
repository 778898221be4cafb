import type { DatHeader } from "./header.ts";

/** How the header's version text, with which a dat begins, starts in a demo. Retail's is empty. */
export const DEMO_MARKER = "acdat demo world";

/** The header for a changed copy of a dat, which a later demo must not replace. */
export function withoutDemoMarker(header: DatHeader): DatHeader {
  const isDemo = new TextDecoder().decode(header.version).startsWith(DEMO_MARKER);
  return isDemo ? { ...header, version: new Uint8Array(header.version.length) } : header;
}
