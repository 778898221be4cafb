import type { Layout } from "../binary/layout.ts";
import { f32, idOf, u32, u8 } from "../binary/numbers.ts";
import { struct } from "../binary/struct.ts";
import type { Frame, Plane, Quat, Sphere, Vec3 } from "../space/frame.ts";
import type { Position } from "../space/places.ts";

/** A colour, with channels from 0 to 255. */
export interface Color {
  /** Blue. */
  blue: number;
  /** Green. */
  green: number;
  /** Red. */
  red: number;
  /** Opacity. */
  alpha: number;
}

/** An object that the dats place: a model and where it stands in its landblock. */
export interface Stab {
  /** A GfxObj or a Setup. */
  id: number;
  /** Relative to the landblock, indoors too. */
  frame: Frame;
}

export const color: Layout<Color> = struct<Color>({ blue: u8, green: u8, red: u8, alpha: u8 });
export const vec3: Layout<Vec3> = struct<Vec3>({ x: f32, y: f32, z: f32 });
const quat: Layout<Quat> = struct<Quat>({ w: f32, x: f32, y: f32, z: f32 });
export const frame: Layout<Frame> = struct<Frame>({ origin: vec3, orientation: quat });
export const plane: Layout<Plane> = struct<Plane>({ normal: vec3, d: f32 });
export const sphere: Layout<Sphere> = struct<Sphere>({ origin: vec3, radius: f32 });
export const position: Layout<Position> = struct<Position>({ cellId: u32, frame });

export const imageId: Layout<number> = idOf("RenderSurface");

/** The id of a GfxObj or a Setup. */
export const modelId: Layout<number> = idOf("model", u32);
export const stab: Layout<Stab> = struct<Stab>({ id: modelId, frame });
