import { Animation, MotionTable } from "../../records/animation.ts";
import { ClothingTable, PalSet } from "../../records/appearance.ts";
import { ParticleEmitter, PhysicsScript, PhysicsScriptTable } from "../../records/effects.ts";
import { Setup } from "../../records/setup.ts";
import { SoundTable, Wave } from "../../records/sounds.ts";
import { type Frame, frameAt } from "../../space/frame.ts";
import { times, TURN } from "../kit/curves.ts";
import { addEmitter, addScript, lightAt } from "../kit/effects.ts";
import { toVec3 } from "../../authoring/geometry/polygon_mesh.ts";
import { addMotionTable, Motion } from "../kit/motions.ts";
import type { Census } from "./census.ts";
import type { Images } from "./images.ts";
import type { Meshes } from "./meshes.ts";

/** A human has this many. */
const BODY_PARTS = 34;
const PART_COUNTS = [1, 1, 1, 2, 2, 3, 5];
/** The shares of Setups that are animated, that emit particles and that give light. */
const ANIMATED = 0.03, EMITTING = 0.04, LIT = 0.15;

/** A WAVEFORMATEX for 16-bit mono PCM at 22,050 Hz. */
const PCM_HEADER = new Uint8Array(new Uint16Array([1, 1, 22050, 0, 44100, 0, 2, 16, 0]).buffer);
const LONGEST_SOUND = 1 << 16;

function pose(parts: number, turn: number): Frame[] {
  return times(
    parts,
    (part) =>
      frameAt(0.6 * Math.sin(part), 0.6 * Math.sin(2 * part), 0.3 * (part % 4), turn + 40 * part),
  );
}

/** Setups with their animations and effects. Returns the Setups. */
export function addSetups(census: Census, { parts, cards }: Meshes): number[] {
  const { catalogue, random } = census;
  const animations = census.fill(
    Animation,
    () =>
      catalogue.animation(
        Math.round(random.range(8, 48)),
        (share) => pose(BODY_PARTS, 360 * share),
      ),
  );
  census.fill(
    MotionTable,
    () =>
      addMotionTable(
        catalogue,
        Object.values(Motion).map((motion) => [motion, random.pick(animations), 30]),
      ),
  );
  const emitters = census.fill(
    ParticleEmitter,
    (progress) =>
      addEmitter(catalogue, census.near(cards, progress), {
        birthrate: random.range(0.1, 0.4),
        lifespan: random.range(1, 3),
        a: toVec3([0, 0, 1]),
        startScale: 0.2,
        finalScale: 0.5,
      }),
  );
  const scripts = census.fill(
    PhysicsScript,
    (progress) =>
      addScript(
        catalogue,
        times(random.pick([1, 2, 3]), () => [census.near(emitters, progress), [0, 0, 2]]),
      ),
  );
  census.fillWith(PhysicsScriptTable, (id) => ({
    id,
    scriptTable: new Map(
      times(20, (event) => [event, { scripts: [{ mod: 1, scriptId: random.pick(scripts) }] }]),
    ),
  }));
  return census.fill(Setup, (progress) =>
    catalogue.setup(
      pose(random.pick(PART_COUNTS), 0).map((frame) => ({
        id: census.near(parts, progress),
        frame,
      })),
      {
        animation: random.chance(ANIMATED) ? random.pick(animations) : 0,
        script: random.chance(EMITTING) ? census.near(scripts, progress) : 0,
        light: random.chance(LIT) ? lightAt([0, 0, 2], 0xFFC880, 50, 5) : undefined,
      },
    ));
}

export function addClothing(
  census: Census,
  images: Images,
  { parts }: Meshes,
  setups: number[],
): void {
  const { random } = census, { palettes, textures, icons } = images;
  const sets = census.fillWith(
    PalSet,
    (id) => ({ id, palettes: times(4, () => random.pick(palettes)) }),
  );
  const change = () => ({
    index: 0,
    modelId: random.pick(parts),
    cloTextureEffects: [{ oldTexture: random.pick(textures), newTexture: random.pick(textures) }],
  });
  const dye = () => ({
    icon: random.pick(icons),
    cloSubPalettes: [{ ranges: [{ offset: 320, numColors: 160 }], paletteSet: random.pick(sets) }],
  });
  census.fillWith(ClothingTable, (id) => ({
    id,
    clothingBaseEffects: new Map(
      times(16, () => [random.pick(setups), { cloObjectEffects: [change()] }]),
    ),
    clothingSubPalEffects: new Map(times(12, (template) => [template + 1, dye()])),
  }));
}

export function addSounds(census: Census): void {
  const { random } = census;
  const samples = Int16Array.from(
    { length: 2 * LONGEST_SOUND },
    (_, at) => 6000 * Math.sin(TURN * at / 50) * Math.sin(at / 3000) + random.spread(300),
  );
  const waves = census.fillWith(Wave, (id) => {
    const [start, length] = times(2, () => Math.ceil(random.range(0, LONGEST_SOUND)));
    return { id, header: PCM_HEADER, data: new Uint8Array(samples.buffer, 2 * start, 2 * length) };
  });
  const event = (key: number) => ({
    key: key + 1,
    entries: [{ id: random.pick(waves), priority: 0.7, probability: 1, volume: 1 }],
    children: [],
  });
  census.fillWith(
    SoundTable,
    (id) => ({ id, root: { key: 0, entries: [], children: times(20, event) } }),
  );
}
