// Previews that need no GPU: images, colours, maps and sounds.

import { formatCount } from "../../base/format_count.ts";
import { clamp } from "../../base/math.ts";
import type { AudioFile } from "../../export/audio.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import { type Child, div, element, fill, labelled, notice, span } from "../dom.ts";
import { canvasOf } from "../pictures.ts";
import type { Preview } from "../worker/previews.ts";

/** A small image is enlarged by a whole factor, up to this side. */
const SHOWN_SIDE = 384;
const WAVEFORM = { width: 1200, height: 240 };

const figure = (picture: HTMLElement, ...caption: Child[]): HTMLElement =>
  element("figure", "preview", {}, picture, element("figcaption", "row", {}, ...caption));

/** Text that names the pixel under the cursor, and its colour. */
function readout(
  canvas: HTMLCanvasElement,
  { width, height, pixels }: RgbaImage,
  nameOf: (x: number, y: number) => string | false,
): HTMLElement {
  const text = span("id readout");
  canvas.onpointerleave = () => fill(text);
  canvas.onpointermove = ({ offsetX, offsetY }) => {
    const within = (share: number, side: number): number =>
      clamp(Math.floor(share * side), 0, side - 1);
    const x = within(offsetX / canvas.clientWidth, width);
    const y = within(offsetY / canvas.clientHeight, height);
    const rgba = pixels.subarray(4 * (y * width + x)).subarray(0, 4).toHex().toUpperCase();
    const name = nameOf(x, y);
    fill(text, name && `${name}: #${rgba}`);
  };
  return text;
}

function imagePreview(image: RgbaImage, format?: string): HTMLElement {
  const { width, height } = image;
  const canvas = canvasOf(image, "The image");
  const zoom = Math.floor(SHOWN_SIDE / Math.max(width, height));
  canvas.style.width = `${zoom > 0 ? zoom * width : Math.min(width, width * 512 / height)}px`;
  canvas.className = zoom > 1 ? "checkered pixelated" : "checkered";
  const opaque = element("input", "", { type: "checkbox" });
  opaque.onchange = () => canvas.classList.toggle("on-white", opaque.checked);
  return figure(
    div("picture", canvas),
    span(
      "",
      [`${width} × ${height}`, format, zoom > 1 && `shown at ${zoom}×`].filter(Boolean).join(" · "),
    ),
    labelled("On white", opaque),
    readout(canvas, image, (x, y) => `${x}, ${y}`),
  );
}

function colorsPreview(image: RgbaImage, count: number, perPalette = false): HTMLElement {
  const canvas = canvasOf(image, "The colours");
  canvas.className = "checkered pixelated colors";
  canvas.style.height = `${Math.min(320, Math.max(96, 20 * image.height))}px`;
  const nameOf = (x: number, y: number): string | false =>
    perPalette
      ? `shade ${y}, colour ${x}`
      : y * image.width + x < count && `colour ${y * image.width + x}`;
  const caption = perPalette
    ? `${formatCount(count / image.width, "shade")}, one to a row`
    : formatCount(count, "colour");
  return figure(div("picture", canvas), span("", caption), readout(canvas, image, nameOf));
}

function mapPreview({ image, caption, mark }: Preview & { kind: "map" }): HTMLElement {
  const ring = mark && div("mark");
  if (ring) Object.assign(ring.style, { left: `${100 * mark.x}%`, top: `${100 * mark.y}%` });
  return figure(div("picture", div("plan", canvasOf(image, caption), ring)), span("", caption));
}

function drawWaveform(canvas: HTMLCanvasElement, samples: Float32Array): void {
  const { width, height } = canvas;
  const context = canvas.getContext("2d")!;
  context.fillStyle = getComputedStyle(canvas).color;
  for (let x = 0; x < width; x++) {
    const from = Math.floor(x * samples.length / width);
    const slice = samples.subarray(from, from + Math.ceil(samples.length / width));
    const [low, high] = [Math.min, Math.max].map((pick) => slice.reduce((a, b) => pick(a, b), 0));
    context.fillRect(x, (1 - high) * height / 2, 1, Math.max(1, (high - low) * height / 2));
  }
}

function soundPreview({ extension, bytes }: AudioFile, signal: AbortSignal): HTMLElement {
  const type = extension === "mp3" ? "audio/mpeg" : "audio/wav";
  const src = URL.createObjectURL(new Blob([bytes.slice()], { type }));
  const audio = element("audio", "", { src, controls: true });
  signal.addEventListener("abort", () => {
    audio.pause();
    URL.revokeObjectURL(src);
  });
  const canvas = element("canvas", "waveform", {
    ...WAVEFORM,
    role: "img",
    ariaLabel: "The waveform",
  });
  const [picture, caption] = [div("picture", canvas), span("")];
  new OfflineAudioContext(1, 1, 44100).decodeAudioData(bytes.slice().buffer).then(
    (sound) => {
      drawWaveform(canvas, sound.getChannelData(0));
      const channels = formatCount(sound.numberOfChannels, "channel");
      fill(caption, `${sound.duration.toFixed(2)} s · ${channels} · ${extension.toUpperCase()}`);
    },
    () => fill(picture, notice("info", "This browser cannot play it. It can still be downloaded.")),
  );
  return figure(picture, audio, caption);
}

export function flatPreview(preview: Preview, signal: AbortSignal): HTMLElement {
  switch (preview.kind) {
    case "image":
      return imagePreview(preview.image, preview.format);
    case "colors":
      return colorsPreview(preview.image, preview.count, preview.perPalette);
    case "map":
      return mapPreview(preview);
    case "sound":
      return soundPreview(preview.audio, signal);
  }
}
