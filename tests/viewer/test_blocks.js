// Blocks of one texel, high over the test world, whose colours can be worked out exactly.
import { GfxObj, Region, RenderSurface, Surface, SurfaceTexture } from "../../mod.ts";
import { VILLAGE } from "./looking.js";

export const [BLOCK, AXES, FIRST_PANEL_IMAGE] = [0x0100000B, 0x0100000F, 0x06002045];
export const [TEXTURE, IMAGE] = [0x05007000, 0x06007000];
export const ALOFT = [96, 96, 400];
export const SMALL = { size: { width: 64, height: 64 } };
export const EMPTY = {
  sky: false,
  scenery: false,
  statics: false,
  buildings: false,
  interiors: false,
};

export const beside = (...steps) => steps.map((step, axis) => ALOFT[axis] + step);
export const aloft = (orientation) => ({
  landblock: VILLAGE,
  point: { x: 96, y: 96, z: 400 },
  orientation,
});
export const bytes = (shares) => shares.map((share) => 255 * share);
export const rgb = (hex) => ({
  red: hex >> 16,
  green: hex >> 8 & 255,
  blue: hex & 255,
  alpha: 255,
});

/** A Region whose whole day is one keyframe. */
export function regionWith(dats, fields) {
  const region = dats.get(Region, 0x13000000);
  const [group] = region.skyInfo.dayGroups;
  group.skyTime = [{ ...group.skyTime[0], begin: 0, worldFog: 1, ...fields }];
  return region;
}

/** A SurfaceTexture of one texel. */
export function texel(dats, [red, green, blue, alpha]) {
  const sourceData = Uint8Array.of(blue, green, red, alpha);
  const image = { ...dats.get(RenderSurface, FIRST_PANEL_IMAGE), width: 1, height: 1, sourceData };
  const model = dats.get(SurfaceTexture, [...dats.ids(SurfaceTexture)][0]);
  return [
    [RenderSurface, IMAGE, { ...image, id: IMAGE, format: 21 }],
    [SurfaceTexture, TEXTURE, { ...model, id: TEXTURE, textures: [IMAGE] }],
  ];
}

/** A copy of the block for each set of fields, with that texel. Their ids count from `COPIES`. */
export const COPIES = 0x01007000;
export function blocks(dats, list) {
  const plain = {
    colorValue: null,
    origTextureId: TEXTURE,
    origPaletteId: 0,
    translucency: 0,
    diffuse: 1,
  };
  const block = dats.get(GfxObj, BLOCK);
  return list.flatMap((fields, index) => {
    const [id, surfaceId] = [COPIES + index, 0x08007000 + index];
    return [
      [Surface, surfaceId, { id: surfaceId, ...plain, ...fields }],
      [GfxObj, id, { ...block, id, surfaces: block.surfaces.map(() => surfaceId) }],
    ];
  });
}
