import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Dats } from "../../dat/dats.ts";
import { copiesOf, type RecordKey } from "../../dat/stored_records.ts";
import { isPaletted, PixelFormat, RenderSurface, SurfaceTexture } from "../../records/images.ts";
import type { Region } from "../../records/region.ts";
import { BC_KINDS, decodeImage } from "../../texture/decode_image.ts";
import type { ImageUses } from "../image_uses.ts";
import { formatName, LARGEST_TEXTURE } from "../images.ts";
import { indicesOf } from "../indexed_images.ts";
import type { Report } from "./rules.ts";

const shapeOf = ({ width, height, format }: RenderSurface): string =>
  `${width}x${height} ${formatName(format)}`;

export function checkImage(image: RenderSurface, uses: ImageUses, report: Report): void {
  const { id, width, height, format } = image;
  const decodes = tolerate(({ reason }) => report("image-size", reason), () => {
    return decodeImage(image, { palette: { colors: new Uint32Array() } });
  });
  if (decodes && BC_KINDS[format] && (width | height) % 4) {
    report("image-size", `it is ${shapeOf(image)}, whose sides must be multiples of 4`);
  }
  const isUnusual = [width, height].some((side) => side & side - 1 || side > LARGEST_TEXTURE);
  if (isUnusual && uses(id).kind === "model") report("texture-size", `it is ${width}x${height}`);
}

export function checkImageChange(
  before: RenderSurface,
  image: RenderSurface,
  uses: ImageUses,
  report: Report,
): void {
  const { kind } = uses(image.id);
  if (kind !== "model" && shapeOf(before) !== shapeOf(image)) {
    report("fixed-image", `this ${kind} image was ${shapeOf(before)}, and is ${shapeOf(image)}`);
  }
  if (!isPaletted(before.format)) return;
  if (image.format !== before.format || image.defaultPaletteId !== before.defaultPaletteId) {
    return report("indexed-image", "it no longer has the original's format and palette");
  }
  // Index 0 is the usual hole of a cut-out.
  const used = new Set(indicesOf(before)).add(uses(image.id).isClipMap ? 0 : -1);
  const gained = indicesOf(image).find((index) => !used.has(index));
  if (gained !== undefined) {
    report("indexed-image", `it uses index ${gained}, which the original did not`);
  }
}

/** ACE lets a client open the highres dat only if it is told to. */
export function checkPair(
  dats: Dats,
  { dat, id }: RecordKey,
  uses: ImageUses,
  isChanged: (key: RecordKey) => boolean,
  report: Report,
): void {
  if (dat !== "highres") return;
  const small = [id, ...uses(id).partners].flatMap((id) => copiesOf(dats, RenderSurface, id))
    .filter((copy) => copy.dat === "portal");
  if (small.length === 0) report("highres-only", "it is only in the highres dat");
  else if (!small.some(isChanged)) {
    report("highres-only", `it changed, but ${formatId(small[0].id)} in the portal dat did not`);
  }
}

export function checkTexture({ textures: { length } }: SurfaceTexture, report: Report): void {
  if (length !== 1 && length !== 2) report("texture-list", `it lists ${length} images`);
}

/** The client blends the ground on the CPU, and trusts these formats and sizes. */
export function checkGround(dats: Dats, region: Region, report: Report): void {
  const { baseTexSize, terrainDesc, cornerTerrainMaps, sideTerrainMaps, roadMaps } =
    region.terrainInfo.landSurfaces.texMerge;
  const expect = (textureId: number, format: number, side: number): void =>
    tolerate(() => {}, () => {
      const image = dats.get(RenderSurface, dats.get(SurfaceTexture, textureId).textures[0]);
      const wanted = shapeOf({ ...image, width: side, height: side, format });
      if (shapeOf(image) === wanted) return;
      report(
        "fixed-image",
        `the ground's image ${formatId(image.id)} is ${shapeOf(image)}, not ${wanted}`,
      );
    });
  for (const { terrainTex: { textureId, texTiling } } of terrainDesc) {
    expect(textureId, PixelFormat.A8R8G8B8, baseTexSize / texTiling);
  }
  const side = baseTexSize / (terrainDesc[0]?.terrainTex.texTiling ?? 1);
  for (const { textureId } of [...cornerTerrainMaps, ...sideTerrainMaps, ...roadMaps]) {
    expect(textureId, PixelFormat.CUSTOM_LSCAPE_ALPHA, side);
  }
}
