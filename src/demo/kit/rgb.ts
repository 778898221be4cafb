import { clamp, lerp } from "../../base/math.ts";
import type { Color } from "../../records/common.ts";

/** A colour as 0xRRGGBB. */
export type Rgb = number;

export function toColor(rgb: Rgb): Color {
  return { blue: rgb & 255, green: rgb >> 8 & 255, red: rgb >> 16, alpha: 255 };
}

export function blend(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (shift: number): number =>
    Math.round(lerp(from >> shift & 255, to >> shift & 255, share)) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** The colour a `share` of the way along evenly spaced stops. */
export function along(stops: readonly Rgb[], share: number): Rgb {
  const at = clamp(share, 0, 0.999) * (stops.length - 1), stop = Math.floor(at);
  return blend(stops[stop], stops[stop + 1], at - stop);
}

/** Every shadow leans to this cool violet and every highlight to this cream, which unites the art. */
export const SHADOW: Rgb = 0x241C30, SUNLIGHT: Rgb = 0xFFF4D2;

/** Lighter for a positive `amount`, darker for a negative one. */
export function tone(rgb: Rgb, amount: number): Rgb {
  return blend(rgb, amount > 0 ? SUNLIGHT : SHADOW, Math.abs(amount));
}
