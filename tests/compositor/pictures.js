import { Compositor, drawSnapshot, runCommands } from "../../mod.ts";

/** Letters for the pixels of small pictures. Lower case is half transparent. */
export const PIXELS = {
  ".": [0, 0, 0, 0],
  R: [255, 0, 0, 255],
  G: [0, 255, 0, 255],
  B: [0, 0, 255, 255],
  K: [0, 0, 0, 255],
  W: [255, 255, 255, 255],
  r: [255, 0, 0, 128],
  b: [0, 0, 255, 128],
  // r over W: 255 − 128 = 127 is left of green and blue.
  P: [255, 127, 127, 255],
};

export function picture(...rows) {
  const pixels = Uint8Array.from([...rows.join("")].flatMap((letter) => PIXELS[letter]));
  return { width: rows[0].length, height: rows.length, pixels };
}

export function snapshotOf(script) {
  const compositor = new Compositor();
  runCommands(compositor, script);
  return compositor.snapshot();
}

export function drawnOnCpu(snapshot, imageOf, background) {
  const target = { ...background, pixels: background.pixels.slice() };
  drawSnapshot(snapshot, imageOf, target);
  return target;
}

export const IMAGES = {
  1: picture("RR", "RR"),
  2: picture("GG", "GG"),
  3: picture("RGB", "KRG", "BKR"),
  4: picture("r.G"),
};

const set = (...values) => ["set-texture", ...values];
const draw = (...values) => ["draw-texture", ...values];
const row = [set(1, 0), ...[0, 1, 2, 3].map((x) => draw(10 + x, 0, 0, 0, 1, 1, x, 0))];

/** What each host must do: a script, and the rows that it leaves on a white picture. */
export const CASES = {
  "every object follows its slot": [[...row.slice(0, 3), set(2, 0)], ["GGWW"]],
  "a slot may be filled after it is drawn": [[draw(1, 5, 0, 0, 2, 1, 1, 0), set(2, 5)], ["WGGW"]],
  "the higher handle is on top, whichever came first": [
    [set(1, 0), set(2, 1), draw(100, 0, 0, 0, 2, 1, 0, 0), draw(20, 1, 0, 0, 2, 1, 1, 0)],
    ["RRGW"],
  ],
  "drawing a handle again moves it": [[...row.slice(0, 2), draw(10, 0, 0, 0, 1, 1, 3, 0)], [
    "WWWR",
  ]],
  "a blanked slot draws nothing": [[...row, ["create-texture", 0]], ["WWWW"]],
  "an unresolved image is skipped": [[...row, set(99, 1), draw(50, 1, 0, 0, 4, 1, 0, 0)], ["RRRR"]],
  "a range is hidden": [[...row, ["hide", 11, 2]], ["RWWR"]],
  "what was hidden can be shown": [[...row, ["hide", 0, 99], ["show", 12]], ["WWRW"]],
  "what was erased cannot": [[...row, ["erase", 9, 3], ["show", 0, 99]], ["WWRR"]],
  "drawing shows a hidden object": [[...row, ["hide", 0, 99], row[2]], ["WRWW"]],
  "the source rectangle picks pixels": [[set(3, 0), draw(0, 0, 1, 1, 2, 2, 1, 0)], ["WRG", "WKR"]],
  "the picture's edges clip": [
    [set(3, 0), draw(0, 0, 0, 0, 3, 3, -2, -1), draw(1, 0, 0, 0, 3, 3, 2, 2)],
    ["GWWW", "RWWW", "WWRG"],
  ],
  "the image's edges clip, and nothing shifts": [
    [set(1, 0), draw(0, 0, -1, -1, 0xFFFFFFFF, 9, 0, 0)],
    ["WWWW", "WRRW", "WRRW", "WWWW"],
  ],
  "empty and distant rectangles draw nothing": [
    [set(1, 0), draw(0, 0, 0, 0, 0, 2, 0, 0), draw(1, 0, 0, 0, 2, 2, 0x7FFFFFFF, 0)],
    ["WW"],
  ],
  "alpha blends": [[set(4, 0), draw(0, 0, 0, 0, 3, 1, 0, 0)], ["PWG"]],
  "a key drops its colour": [[set(3, 0, 0x00FF00), draw(0, 0, 0, 0, 3, 2, 0, 0)], ["RWB", "KRW"]],
  "a key ignores the pixel's alpha": [[set(4, 0, "#FF0000"), draw(0, 0, 0, 0, 3, 1, 0, 0)], [
    "WWG",
  ]],
  "a key of 0 keeps black, and 0xFF000000 drops it": [
    [
      set(3, 0, 0),
      set(3, 1, 0xFF000000),
      draw(0, 0, 0, 1, 2, 1, 0, 0),
      draw(1, 1, 0, 1, 2, 1, 2, 0),
    ],
    ["KRWR"],
  ],
};

export const whiteLike = (rows) => picture(...rows.map((row) => "W".repeat(row.length)));
