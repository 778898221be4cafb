// Pictures of the test world, asked about by the places in them.
import { assert } from "@std/assert";
import { openDats, Region } from "../../mod.ts";
import { Viewer } from "../../render.ts";
import { WORLD } from "../support/fixtures.js";

export const VILLAGE = 0xA9B4;
/** The height of the village's flat ground. */
export const GROUND = 64.9375;
export const SIZE = { width: 320, height: 240 };

export const inWorld = ([x, y, z], landblock = VILLAGE) => [
  192 * (landblock >> 8) + x,
  192 * (landblock & 255) + y,
  z,
];

/** The test world with some records replaced. `edit(dats)` gives `[type, id, value or null]`s. */
export function originWith(edit = () => []) {
  using dats = openDats(WORLD);
  const overlay = { portal: new Map(), cell: new Map() };
  for (const [type, id, value] of edit(dats)) {
    const dat = type.dats.includes("portal") ? "portal" : "cell";
    overlay[dat].set(id, value && { bytes: type.encode(value), date: 0 });
  }
  return { ...dats.origin, overlay };
}

/** For `originWith`: the Region without detail textures, so that light can be read from pixels. */
export function withoutDetail(dats) {
  const region = dats.get(Region, 0x13000000);
  for (const { terrainTex } of region.terrainInfo.landSurfaces.texMerge.terrainDesc) {
    terrainTex.detailTextureId = 0;
  }
  return [Region, region.id, region];
}

/** A viewer of the village alone, unless `options` say more. Its problems are in `.warnings`. */
export async function openViewer(options = {}, origin = originWith()) {
  const warnings = [];
  const warn = ({ message }) => warnings.push(message);
  const viewer = await Viewer.open(origin, { radius: 0, far: 0, warn, ...options });
  return Object.assign(viewer, { warnings });
}

/** Flies to `eye` and faces `target`, both relative to a landblock. */
export function aim({ cameras }, eye, target, landblock = VILLAGE) {
  const [east, north, up] = target.map((value, axis) => value - eye[axis]);
  cameras.mode = "fly";
  const pitch = Math.atan2(up, Math.hypot(east, north));
  cameras.fly.place(inWorld(eye, landblock), Math.atan2(east, north), pitch);
}

export const pixelAt = ({ width, pixels }, x, y) => [
  ...pixels.subarray(4 * (y * width + x), 4 * (y * width + x) + 4),
];

export const pixelsOf = (image) =>
  Array.from({ length: image.width * image.height }, (_, index) => pixelAt(image, index, 0));

/**
 * Takes a picture. `where` gives the pixel of a point, by the 60° upright camera that the viewer
 * promises and not by its matrices, and `at` gives the colour there.
 */
export async function look(viewer, eye, target, { landblock = VILLAGE, size = SIZE } = {}) {
  aim(viewer, eye, target, landblock);
  const image = await viewer.screenshot(size);
  const from = (point) => point.map((value, axis) => value - eye[axis]);
  const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));
  const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const ahead = unit(from(target));
  const right = unit([ahead[1], -ahead[0], 0]);
  const up = [right[1] * ahead[2], -right[0] * ahead[2], right[0] * ahead[1] - right[1] * ahead[0]];
  const where = (point) => {
    const scale = size.height / 2 / Math.tan(Math.PI / 6) / dot(from(point), ahead);
    const x = Math.floor(size.width / 2 + scale * dot(from(point), right));
    const y = Math.floor(size.height / 2 - scale * dot(from(point), up));
    assert(x >= 0 && x < size.width && y >= 0 && y < size.height, `${point} is out of the picture`);
    return [x, y];
  };
  return { ...image, where, at: (point) => pixelAt(image, ...where(point)).slice(0, 3) };
}

const HUES = {
  red: ([r, g, b]) => r > 1.8 * g && r > 1.8 * b,
  green: ([r, g, b]) => g > 1.1 * r && g > 1.4 * b,
  blue: ([r, g, b]) => b > 1.3 * r && b > 1.1 * g,
  orange: ([r, g, b]) => r > 1.4 * g && g > 2.5 * b,
  violet: ([r, g, b]) => b > g && r > g,
  magenta: ([r, g, b]) => r > 2 * g + 30 && b > 2 * g + 30 && Math.abs(r - b) < 0.25 * r,
};

export const isHue = (hue, colour) => HUES[hue](colour);

export function assertHue(hue, colour, what = "") {
  assert(isHue(hue, colour), `${what} is ${colour}, which is not ${hue}`);
}

export function assertNoMagenta(image) {
  const count = pixelsOf(image).filter(HUES.magenta).length;
  assert(count === 0, `${count} pixels are magenta`);
}

export const difference = (a, b) => Math.max(...[0, 1, 2].map((at) => Math.abs(a[at] - b[at])));

export function assertColour(actual, expected, tolerance, what = "") {
  assert(difference(actual, expected) <= tolerance, `${what} is ${actual}, not ${expected}`);
}

export const brightness = (pixels) =>
  pixels.reduce((sum, [r, g, b]) => sum + (r + g + b) / 3, 0) / pixels.length;

/** The share of pixels in which two pictures clearly differ. */
export function shareChanged(a, b) {
  const others = pixelsOf(b);
  return pixelsOf(a).filter((pixel, at) => difference(pixel, others[at]) > 8).length /
    others.length;
}

/**
 * The light on a level or upright object at the test world's midday, from its keyframe: a sun of
 * 0.9 at heading 120° and pitch 62° in #FFFAEB, and an ambient of 0.45 in #E6EEFF.
 */
export function middayLight([east, north, up], { onGround = false } = {}) {
  const [heading, pitch] = [120 * Math.PI / 180, 62 * Math.PI / 180];
  const level = Math.cos(pitch) * (east * Math.sin(heading) + north * Math.cos(heading));
  const sun = 0.9 * Math.max(0, level + up * Math.sin(pitch));
  const ambient = 0.45 + (onGround ? 0 : 0.2 * 0.9);
  return [[230, 255], [238, 250], [255, 235]]
    .map(([sky, direct]) => Math.min(1, (sky * ambient + direct * sun) / 255));
}
