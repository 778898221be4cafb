// A body of two parts, and things for it to wear.
import { BASICS, frame, gfxObj, paletted, setup, vector } from "./records.js";

export const BODY = 0x02000001;
export const ROBE = 0x10000001;

/** Either side of where skin, hair and eyes meet. */
const INDICES = [191, 192, 255, 256, 319, 320];

export function dressingRecords() {
  const dye = (offset, numColors) => ({
    cloSubPalettes: [{ paletteSet: 0x0F000001, ranges: [{ offset, numColors }] }],
  });
  const table = (...entries) => ({
    clothingBaseEffects: new Map(entries.map((cloObjectEffects) => [BODY, { cloObjectEffects }])),
    clothingSubPalEffects: new Map([[14, dye(192, 8)], [2, dye(319, 2)]]),
  });
  return {
    ...BASICS,
    ...paletted(1, 0x04000001, INDICES),
    ...paletted(2, 0x04000002, INDICES),
    ...paletted(3, 0x04000001, INDICES),
    0x01000001: gfxObj([0x08000001, 0x08000002]),
    0x01000002: gfxObj([0x08000002, 0x08000001]),
    0x01000003: gfxObj([0x08000001]),
    [BODY]: setup([0x01000001, 0x01000002], {
      placementFrames: new Map([[0, { frames: [frame(0, 0, 1), frame(0, 0, 2)] }]]),
      defaultScale: [vector(1, 1, 1), vector(1, 2, 3)],
    }),
    0x0F000001: { palettes: [0x04000003, 0x04000004, 0x04000005, 0x04000006] },
    [ROBE]: table([{
      index: 1,
      modelId: 0x01000003,
      cloTextureEffects: [{ oldTexture: 0x05000001, newTexture: 0x05000003 }],
    }]),
    0x10000002: table([]),
    0x100000AF: table(),
  };
}
