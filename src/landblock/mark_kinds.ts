// What maps mark, and how. Pictures, SVG plans and the tile map's page all draw from this.

/** What a map can mark. */
export type MarkKind = "towns" | "portals" | "lifestones" | "vendors" | "doors" | "creatures";

export interface MarkStyle {
  /** `0xRRGGBB`. */
  color: number;
  /** In words, for a legend that is text. */
  look: string;
  /** The x and y of each corner, with y down, for a mark whose radius is 1. */
  corners: number[];
}

function regularPolygon(sides: number, radius: number, firstAngle = 0): number[] {
  return Array.from(
    { length: sides },
    (_, side) => (firstAngle + 360 * side / sides) * Math.PI / 180,
  )
    .flatMap((angle) => [radius * Math.sin(angle), -radius * Math.cos(angle)]);
}

/** From the lowest to the topmost. Shapes differ too, for those who cannot tell the colours apart. */
export const MARK_STYLES: Record<MarkKind, MarkStyle> = {
  doors: { color: 0xB06A2C, look: "brown bars", corners: [-1, -0.3, 1, -0.3, 1, 0.3, -1, 0.3] },
  creatures: { color: 0xE8443C, look: "red triangles", corners: regularPolygon(3, 1) },
  vendors: { color: 0xFFD23C, look: "yellow squares", corners: regularPolygon(4, 1.05, 45) },
  portals: { color: 0xC45CFF, look: "violet discs", corners: regularPolygon(12, 0.95) },
  lifestones: { color: 0x3CC8FF, look: "blue diamonds", corners: regularPolygon(4, 1.2) },
  towns: { color: 0xFFFFFF, look: "white hexagons", corners: regularPolygon(6, 1.1) },
};

export const MARK_KINDS = Object.keys(MARK_STYLES) as MarkKind[];

/** Of the lines on a plan, and around marks. */
export const INK = 0x242028;

export const cssColor = (rgb: number): string => `#${rgb.toString(16).padStart(6, "0")}`;
