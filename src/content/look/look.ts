import { DatError, tolerate, type Warn } from "../../base/errors.ts";
import type { AnimationChoice } from "../../animation/choice.ts";
import { type Appearance, appearanceOf } from "../../mesh/appearance.ts";
import { isModelId } from "../../mesh/model.ts";
import { motionKey, MotionTable } from "../../records/animation.ts";
import { CharGen } from "../../records/char_gen.ts";
import type { RecordSource, RecordType } from "../../records/record_type.ts";
import { Setup } from "../../records/setup.ts";
import type { Frame } from "../../space/frame.ts";
import type { Content } from "../content.ts";
import { Bool, DataId, Float, Int, PORTAL_DESTINATION, WeenieType } from "../property_numbers.ts";
import type { Weenie } from "../weenie.ts";
import { dyedIcon, ownAppearance, wornAppearance, wornOf } from "./clothes.ts";
import { Dice } from "./dice.ts";
import { type Character, checkedBody, faceAppearance, faceOf, hairOf, weenieFace } from "./face.ts";
import { gearOf, gripOf } from "./gear.ts";
import type { Item } from "./items.ts";

/** How a server shows a weenie or a character. */
export interface Look {
  /** Its Setup, or 0 if it names none. */
  sourceId: number;
  /** Scales the whole model. */
  scale: number;
  /** Its face, clothes and colours, with all clothing looked up. */
  appearance?: Appearance | undefined;
  /** Its idle cycle, or that of a shut door. Without one it plays what its Setup names. */
  animation?: AnimationChoice<number> | undefined;
  /** Fades all of it: 0 is opaque and 1 invisible. */
  translucency: number;
  /** The PhysicsScript that its Setup starts, such as a portal's particles, or 0. */
  script: number;
  /** Whether the lights of its Setup, if there are any, shine. */
  lightsOn: boolean;
  /** A RenderSurface, or 0. */
  icon: number;
  /** What is in its hands. */
  held: HeldItem[];
}

/** Something in a hand. It moves with a part of its holder. */
export interface HeldItem {
  /** What it is. */
  wcid: number;
  /** What players see it called. */
  name: string;
  /** Its own look. */
  look: Look;
  /** The holder's part. One that the holder lacks stands for the holder itself. */
  partIndex: number;
  /** Where the item is, relative to that part. */
  frame: Frame;
  /** The key of the `placementFrames` of the item's Setup that poses it. */
  placement: number;
}

/** A marker is hidden too, but means something to content makers: a generator, a hook, a portal's end. */
export type Visibility = "shown" | "hidden" | "marker";

const NON_COMBAT = 0x8000003D;
const Motion = { Ready: 0x41000003, On: 0x4000000B, Off: 0x4000000C } as const;

/** Bits of PhysicsState. */
const NO_DRAW = 0x20, LIGHTING_ON = 0x800;

const { Creature, Vendor, Cow, GamePiece, Pet, CombatPet, Door, Chest, Storage } = WeenieType;
export const CREATURE_TYPES: readonly number[] = [Creature, Vendor, Cow, GamePiece, Pet, CombatPet];

const FOR_FACE = 1, FOR_GEAR = 2;

/** Whether players see a weenie. */
export function visibilityOf(weenie: Weenie): Visibility {
  const { wcid, type, bools, ints, dataIds, generatorRows } = weenie;
  if (wcid === PORTAL_DESTINATION || type === WeenieType.Hook) return "marker";
  // Despite its name, Visibility is true for what is invisible.
  const isHidden = bools.get(Bool.Visibility) || !isModelId(dataIds.get(DataId.Setup) ?? 0) ||
    (bools.get(Bool.NoDraw) ?? (ints.get(Int.PhysicsState) ?? 0) & NO_DRAW);
  return !isHidden ? "shown" : generatorRows.length > 0 ? "marker" : "hidden";
}

function restingMotion({ type, bools }: Weenie): number | undefined {
  if (type === Door) return bools.get(Bool.DefaultOpen) ? Motion.On : Motion.Off;
  if (type === Chest || type === Storage) return Motion.Off;
  return CREATURE_TYPES.includes(type) ? Motion.Ready : undefined;
}

/** Later layers cover earlier ones. Changes to parts that the Setup lacks are dropped. */
function merged(layers: Appearance[], setup: Setup | undefined): Appearance | undefined {
  const exists = ({ partIndex }: { partIndex: number }): boolean =>
    partIndex < (setup?.parts.length ?? Infinity);
  const changes = layers.flatMap(({ parts = [] }) => parts).filter(exists);
  const parts = [...new Map(changes.map((change) => [change.partIndex, change])).values()];
  const textures = layers.flatMap(({ textures = [] }) => textures).filter(exists);
  const recolors = layers.flatMap(({ recolors = [] }) => recolors), { paletteId } = layers[0];
  if (parts.length + textures.length + recolors.length === 0) return undefined;
  return { parts, textures, recolors, ...paletteId && { paletteId } };
}

/** Keeps the records that it has read, since a town's people share nearly all of theirs. */
function remembering(source: RecordSource): RecordSource {
  const records = new Map<number, unknown>();
  return {
    has: (type, id) => source.has(type, id),
    get<Value>(type: RecordType<Value>, id: number): Value {
      if (!type.owns(id)) return source.get(type, id);
      if (!records.has(id)) records.set(id, source.get(type, id));
      return records.get(id) as Value;
    },
  };
}

/** Works out looks. It keeps the records that it reads, so use one for a batch and then drop it. */
export class LookReader {
  readonly #source: RecordSource;
  readonly #warn: Warn;

  constructor(source: RecordSource, warn: Warn) {
    this.#source = remembering(source);
    this.#warn = warn;
  }

  /** Without `content` it wears and holds nothing, as is right for something that is itself held. */
  weenie(content: Content | undefined, item: Item, dice: Dice): Look {
    const source = this.#source, warn = this.#warn, { weenie } = item;
    const { ints, bools, floats, dataIds } = weenie,
      isCreature = CREATURE_TYPES.includes(weenie.type);
    const named = dataIds.get(DataId.Setup) ?? 0, sourceId = isModelId(named) ? named : 0;
    const setup = this.#read(Setup, Setup.owns(sourceId) ? sourceId : 0);
    const charGen = (): CharGen | undefined => this.#read(CharGen, CharGen.firstId);
    const face = weenieFace(
      source,
      charGen,
      weenie,
      isCreature ? dice.fork(FOR_FACE) : undefined,
      warn,
    );
    const gear = isCreature && content ? gearOf(content, weenie, dice.fork(FOR_GEAR)) : [];
    const worn = wornOf(source, gear, warn);
    let layers = worn.map((garment) => wornAppearance(source, garment, sourceId, warn));
    const { animPartChanges, textureChanges, subPalettes } = weenie;
    const isReadyMade = animPartChanges.length + textureChanges.length + subPalettes.length > 0;
    if (isCreature && worn.length === 0 && isReadyMade) {
      layers = [appearanceOf({ animPartChanges, textureChanges, subPalettes, paletteId: 0 })];
    } else if (dataIds.has(DataId.ClothingBase) && !layers.some(({ parts }) => parts?.length)) {
      layers = [ownAppearance(source, item, sourceId, warn)];
    }
    const scale = floats.get(Float.DefaultScale) ?? 0;
    const motionTable = dataIds.get(DataId.MotionTable) || setup?.defaultMotionTable;
    return {
      sourceId,
      scale: scale > 0 ? scale : 1,
      appearance: merged([face, ...layers], setup),
      animation: this.#animation(motionTable, restingMotion(weenie)),
      translucency: Math.max(0, Math.min(floats.get(Float.Translucency) ?? 0, 1)),
      script: setup?.defaultScript ?? 0,
      lightsOn: bools.get(Bool.LightsStatus) ??
        ((ints.get(Int.PhysicsState) ?? LIGHTING_ON) & LIGHTING_ON) !== 0,
      icon: dyedIcon(source, item, sourceId) ?? dataIds.get(DataId.Icon) ?? 0,
      held: this.#held(gear, setup),
    };
  }

  character(character: Character, gear: readonly Item[]): Look {
    const source = this.#source, warn = this.#warn, { hairStyle = 0 } = character;
    const body = checkedBody(source.get(CharGen, CharGen.firstId), character);
    const sourceId = body.hairStyles[hairStyle]?.alternateSetup || body.setupId;
    const setup = this.#read(Setup, sourceId);
    const face = faceAppearance(faceOf(source, body, character, warn), hairOf(body, hairStyle));
    const layers = wornOf(source, gear, warn).map((item) =>
      wornAppearance(source, item, sourceId, warn)
    );
    return {
      sourceId,
      scale: body.scale / 100 || 1,
      appearance: merged([face, ...layers], setup),
      animation: this.#animation(body.motionTable || setup?.defaultMotionTable, Motion.Ready),
      translucency: 0,
      script: setup?.defaultScript ?? 0,
      lightsOn: true,
      icon: body.iconId,
      held: this.#held(gear, setup),
    };
  }

  #read<Value>(type: RecordType<Value>, id: number | undefined): Value | undefined {
    return id ? tolerate(this.#warn, () => this.#source.get(type, id)) : undefined;
  }

  /** A table that lacks the motion plays its own idle cycle. */
  #animation(
    id: number | undefined,
    motion: number | undefined,
  ): AnimationChoice<number> | undefined {
    const table = this.#read(MotionTable, id);
    if (!table) return undefined;
    const { cycles, defaultStyle, styleDefaults } = table;
    if (motion && cycles.has(motionKey(NON_COMBAT, motion))) {
      return { id: id!, stance: NON_COMBAT, motion };
    }
    return cycles.has(motionKey(defaultStyle, styleDefaults.get(defaultStyle) ?? 0))
      ? { id: id! }
      : undefined;
  }

  #held(gear: readonly Item[], holder: Setup | undefined): HeldItem[] {
    return gear.flatMap((item) => {
      const grip = gripOf(item), at = grip && holder?.holdingLocations.get(grip.location);
      if (!at || visibilityOf(item.weenie) !== "shown") return [];
      const { wcid, name } = item.weenie, look = this.weenie(undefined, item, new Dice(wcid));
      return { wcid, name, look, partIndex: at.partId, frame: at.frame, placement: grip.placement };
    });
  }
}

/** What {@link weenieLook} takes. */
export interface LookOptions {
  /** Decides all that a server leaves to chance, such as a face and a weapon. By default, the wcid. */
  seed?: number;
  /** Is told of records that the dats lack. What they would have changed stays as it is. */
  warn?: Warn;
}

/** How a server shows a weenie: dressed, armed and at rest. It throws if there is no such weenie. */
export function weenieLook(
  source: RecordSource,
  content: Content,
  wcid: number,
  { seed = wcid, warn = () => {} }: LookOptions = {},
): Look {
  const weenie = content.weenie(wcid);
  if (!weenie) throw new DatError("missing", `the content has no weenie ${wcid}`);
  return new LookReader(source, warn).weenie(content, { weenie }, new Dice(seed));
}

/**
 * A player's character, wearing and holding all of `gear`. It throws if CharGen is missing or does
 * not offer one of the choices.
 */
export function characterLook(
  source: RecordSource,
  character: Character,
  { gear = [], warn = () => {} }: { gear?: readonly Item[]; warn?: Warn } = {},
): Look {
  return new LookReader(source, warn).character(character, gear);
}
