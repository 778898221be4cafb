import { bytes, list, rest } from "../binary/lists.ts";
import { bool8, idOf, u32, u8 } from "../binary/numbers.ts";
import { struct } from "../binary/struct.ts";
import { imageId } from "./common.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** A texture of the engine's newer material system, which nothing in the game's world uses. */
export interface RenderTexture {
  /** The record's id. */
  id: number;
  /** What the picture is for. */
  dataCategory: number;
  /** 2 for a plain 2D texture. */
  textureType: number;
  /** RenderSurfaces, largest first. */
  sourceLevels: number[];
}

/** Textures of materials, 0x15000000 to 0x15FFFFFF. */
export const RenderTexture: RecordType<RenderTexture> = recordType(
  "RenderTexture",
  inPortal(0x15000000, 0x15FFFFFF),
  struct<RenderTexture>({
    id: u32,
    dataCategory: u32,
    textureType: u8,
    sourceLevels: list(imageId),
  }),
);

/** A material of that system. It stays raw, since no reader has proved a layout on retail's one. */
export interface RenderMaterial {
  /** The record's id. */
  id: number;
  /** All that follows the id. */
  body: Uint8Array;
}

/** Changes to a {@link RenderMaterial}, raw for the same reason. */
export interface MaterialModifier extends RenderMaterial {}

const raw = struct<RenderMaterial>({ id: u32, body: bytes(rest) });

/** Materials, 0x16000000 to 0x16FFFFFF. */
export const RenderMaterial: RecordType<RenderMaterial> = recordType(
  "RenderMaterial",
  inPortal(0x16000000, 0x16FFFFFF),
  raw,
);

/** Changes to materials, 0x17000000 to 0x17FFFFFF. */
export const MaterialModifier: RecordType<MaterialModifier> = recordType(
  "MaterialModifier",
  inPortal(0x17000000, 0x17FFFFFF),
  raw,
);

/** A material with changes applied. */
export interface MaterialInstance {
  /** The record's id. */
  id: number;
  /** A RenderMaterial. */
  materialId: number;
  /** The kind of material. */
  materialType: number;
  /** MaterialModifiers. */
  modifierRefs: number[];
  /** Whether it casts stencil shadows. */
  allowStencilShadows: boolean;
  /** Whether its geometry is left out. */
  wantDiscardGeometry: boolean;
}

/** Materials in use, 0x18000000 to 0x18FFFFFF. */
export const MaterialInstance: RecordType<MaterialInstance> = recordType(
  "MaterialInstance",
  inPortal(0x18000000, 0x18FFFFFF),
  struct<MaterialInstance>({
    id: u32,
    materialId: idOf("RenderMaterial"),
    materialType: u32,
    modifierRefs: list(idOf("MaterialModifier")),
    allowStencilShadows: bool8,
    wantDiscardGeometry: bool8,
  }),
);
