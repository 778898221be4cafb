import type { SpellBase } from "../records/spells.ts";

/** By the number of the component. `level` is the spellbook's, and `power` picks an icon's ground. */
const SCARABS = new Map([
  ...[1, 2, 3, 4, 5, 6].map((level) => [level, { level, power: level }] as const),
  [110, { level: 6, power: 7 }], // Diamond
  [112, { level: 7, power: 8 }], // Platinum
  [192, { level: 7, power: 9 }], // Dark
  [193, { level: 8, power: 10 }], // Mana
]);

/** What the scarab that a spell's formula begins with says of it. */
export function scarabOf({ components }: SpellBase): { level: number; power: number } | undefined {
  return SCARABS.get(components[0]);
}
