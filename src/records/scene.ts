import { list } from "../binary/lists.ts";
import { f32, i32, u32 } from "../binary/numbers.ts";
import { struct } from "../binary/struct.ts";
import type { Frame } from "../space/frame.ts";
import { frame, modelId } from "./common.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** A tree, rock or plant that may grow near a terrain vertex. */
export interface ObjectDesc {
  /** A GfxObj or a Setup, or 0. */
  objectId: number;
  /** Where it stands relative to the vertex, before it is displaced. */
  baseLoc: Frame;
  /** The chance that it is there. */
  frequency: number;
  /** The most that it moves along x, in metres. */
  displaceX: number;
  /** The most that it moves along y. */
  displaceY: number;
  /** Its least scale. */
  minScale: number;
  /** Its greatest scale. */
  maxScale: number;
  /** The most that it turns, in degrees. */
  maxRotation: number;
  /** The least z of the ground's normal on which it stands. */
  minSlope: number;
  /** The greatest. */
  maxSlope: number;
  /** If not 0, the slope sets its heading. */
  align: number;
  /** Unused by the client. */
  orient: number;
  /** If not 0, it is the server's to place, and the client leaves it out. */
  weenieObj: number;
}

/** A kind of scenery, such as a wood. */
export interface Scene {
  /** The record's id. */
  id: number;
  /** What may grow in it. */
  objects: ObjectDesc[];
}

/** Scenery, 0x12000000 to 0x1200FFFF. */
export const Scene: RecordType<Scene> = recordType(
  "Scene",
  inPortal(0x12000000, 0x1200FFFF),
  struct<Scene>({
    id: u32,
    objects: list(struct<ObjectDesc>({
      objectId: modelId,
      baseLoc: frame,
      frequency: f32,
      displaceX: f32,
      displaceY: f32,
      minScale: f32,
      maxScale: f32,
      maxRotation: f32,
      minSlope: f32,
      maxSlope: f32,
      align: i32,
      orient: i32,
      weenieObj: u32,
    })),
  }),
);
