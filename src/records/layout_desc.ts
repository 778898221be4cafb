import { bits, when } from "../binary/conditions.ts";
import type { Layout } from "../binary/layout.ts";
import { clist, list } from "../binary/lists.ts";
import { bool8, f32, i32, idOf, u32 } from "../binary/numbers.ts";
import { recursive } from "../binary/recursive.ts";
import { pstr } from "../binary/strings.ts";
import { struct } from "../binary/struct.ts";
import { ihash } from "../binary/tables.ts";
import { peek, variants } from "../binary/variants.ts";
import { imageId } from "./common.ts";
import { properties, type Property } from "./properties.ts";
import { inLocal, type RecordType, recordType } from "./record_type.ts";

/** The values of a {@link MediaDesc}'s `mediaType`. */
export const MediaType = {
  /** Plays a video file. */
  Movie: 1,
  /** Masks the element with an image. */
  Alpha: 2,
  /** Shows images in turn. */
  Animation: 3,
  /** Sets the mouse pointer. */
  Cursor: 4,
  /** Shows an image. */
  Image: 5,
  /** Goes on at another item of the list. */
  Jump: 6,
  /** Sends a message. */
  Message: 7,
  /** Waits. */
  Pause: 8,
  /** Plays a sound. */
  Sound: 9,
  /** Changes the element's state. */
  State: 10,
  /** Ramps the opacity. */
  Fade: 11,
} as const;

/** One step of what an element shows or plays. `drawMode` is 1 normal, 2 overlay, 3 blended. */
export type MediaDesc =
  & {
    /** `mediaType` again. */
    type: number;
  }
  & (
    | { mediaType: 1; fileName: string; stretchToFullScreen: boolean }
    | { mediaType: 2; file: number }
    | { mediaType: 3; duration: number; drawMode: number; frames: number[] }
    | { mediaType: 4; file: number; xHotspot: number; yHotspot: number }
    | { mediaType: 5; file: number; drawMode: number }
    | { mediaType: 6; jumpItemIndex: number; probability: number }
    | { mediaType: 7; id: number; probability: number }
    | { mediaType: 8; minDuration: number; maxDuration: number }
    | { mediaType: 9; file: number; sound: number }
    | { mediaType: 10; stateId: number; probability: number }
    | { mediaType: 11; startAlpha: number; endAlpha: number; duration: number }
  );

/** The bits of {@link StateDesc.incorporationFlags}: what an element sets, and does not inherit. */
export const IncorporationFlags = {
  /** `passToChildren`. */
  PassToChildren: 0x01,
  /** `x`. */
  X: 0x02,
  /** `y`. */
  Y: 0x04,
  /** `width`. */
  Width: 0x08,
  /** `height`. */
  Height: 0x10,
  /** `zLevel`. */
  ZLevel: 0x20,
} as const;

/** How an element looks and behaves in one state. */
export interface StateDesc {
  /** Named by EnumMapper 0x2200001C. */
  stateId: number;
  /** Whether the element's children enter the state too. */
  passToChildren: boolean;
  /** {@link IncorporationFlags} bits. */
  incorporationFlags: number;
  /** By `masterPropertyId`. */
  properties: Map<number, Property>;
  /** Played in order. */
  media: MediaDesc[];
}

/** A window, button, label or other piece of the interface. */
export interface ElementDesc {
  /** What all its states share. */
  stateDesc: StateDesc;
  /** Its place among its siblings. */
  readOrder: number;
  /** Named by EnumMapper 0x2200001B. */
  elementId: number;
  /** The kind of element. */
  type: number;
  /** The element that it inherits from, or 0. */
  baseElement: number;
  /** The LayoutDesc that has that element. */
  baseLayoutId: number;
  /** The state in which it starts. */
  defaultState: number;
  /** Its left edge within its parent, in pixels. */
  x: number;
  /** Its top edge. */
  y: number;
  /** Its width. */
  width: number;
  /** Its height. */
  height: number;
  /** Its depth among its siblings. */
  zLevel: number;
  /** How its left edge follows a parent that is resized. */
  leftEdge: number;
  /** The same for its top edge. */
  topEdge: number;
  /** The same for its right edge. */
  rightEdge: number;
  /** The same for its bottom edge. */
  bottomEdge: number;
  /** By `stateId`. */
  states: Map<number, StateDesc>;
  /** By `elementId`. */
  children: Map<number, ElementDesc>;
}

/** One screen or panel of the interface. Reading it takes the portal dat's MasterProperty. */
export interface LayoutDesc {
  /** The record's id. */
  id: number;
  /** The width of the display that it was made for. */
  width: number;
  /** The height of that display. */
  height: number;
  /** By `elementId`. */
  elements: Map<number, ElementDesc>;
}

const PAYLOADS = {
  Movie: { fileName: pstr, stretchToFullScreen: bool8 },
  Alpha: { file: imageId },
  Animation: { duration: f32, drawMode: u32, frames: list(imageId) },
  Cursor: { file: imageId, xHotspot: u32, yHotspot: u32 },
  Image: { file: imageId, drawMode: u32 },
  Jump: { jumpItemIndex: u32, probability: f32 },
  Message: { id: u32, probability: f32 },
  Pause: { minDuration: f32, maxDuration: f32 },
  Sound: { file: idOf("any"), sound: u32 },
  State: { stateId: u32, probability: f32 },
  Fade: { startAlpha: f32, endAlpha: f32, duration: f32 },
};

const media: Layout<MediaDesc> = variants(
  "mediaType",
  peek(i32),
  MediaType,
  (name) => ({ mediaType: i32, type: i32, ...PAYLOADS[name] }),
);

const stateDesc = struct<StateDesc>({
  stateId: u32,
  passToChildren: bool8,
  incorporationFlags: u32,
  properties,
  media: clist(media),
});

const own = (flag: number): Layout<number> => when(bits("stateDesc.incorporationFlags", flag), u32);

const element = recursive<ElementDesc>((self) =>
  struct<ElementDesc>({
    stateDesc,
    readOrder: u32,
    elementId: u32,
    type: u32,
    baseElement: u32,
    baseLayoutId: idOf("LayoutDesc"),
    defaultState: u32,
    x: own(IncorporationFlags.X),
    y: own(IncorporationFlags.Y),
    width: own(IncorporationFlags.Width),
    height: own(IncorporationFlags.Height),
    zLevel: own(IncorporationFlags.ZLevel),
    leftEdge: u32,
    topEdge: u32,
    rightEdge: u32,
    bottomEdge: u32,
    states: ihash(u32, stateDesc),
    children: ihash(u32, self),
  })
);

/** The interface, in the language dat from 0x21000000 to 0x21FFFFFF. */
export const LayoutDesc: RecordType<LayoutDesc> = recordType(
  "LayoutDesc",
  inLocal(0x21000000, 0x21FFFFFF),
  struct<LayoutDesc>({ id: u32, width: u32, height: u32, elements: ihash(u32, element) }),
);
