import { toVec3 } from "../../authoring/geometry/polygon_mesh.ts";
import { gfxObjOf, setupOf, withDegrades } from "../../authoring/geometry/records.ts";
import { addTexture, surfaceOf } from "../../authoring/surfaces.ts";
import type { DatWriter } from "../../dat/dat_writer.ts";
import { Animation } from "../../records/animation.ts";
import { DegradeMode, GfxObj, GfxObjDegradeInfo, type GfxObjInfo } from "../../records/gfx_obj.ts";
import { Palette, PixelFormat, RenderSurface, Surface, SurfaceType } from "../../records/images.ts";
import type { RecordType } from "../../records/record_type.ts";
import { type LightInfo, Placement, Setup, SetupFlags } from "../../records/setup.ts";
import { type Frame, frameAt, type Point } from "../../space/frame.ts";
import { encodeIndexed, encodePixels, type FormatName } from "../../texture/encode_image.ts";
import { times } from "./curves.ts";
import type { Material, Mesh } from "./mesh.ts";
import type { Painter } from "./painter.ts";
import { type Rgb, toColor } from "./rgb.ts";

const FLOAT_MAX = 3.4028234663852886e38;

/** The level that ends every retail degrade table. */
export const NOTHING: GfxObjInfo = {
  id: 0,
  degradeMode: DegradeMode.Posed,
  minDist: FLOAT_MAX,
  idealDist: FLOAT_MAX,
  maxDist: FLOAT_MAX,
};

/** How a picture is stored and drawn. */
const FINISHES = {
  opaque: { format: "DXT1", type: SurfaceType.Base1Image },
  dyeable: { format: "INDEX16", type: SurfaceType.Base1Image },
  cutOut: { format: "INDEX16", type: SurfaceType.Base1ClipMap },
  blended: { format: "A8R8G8B8", type: SurfaceType.Base1Image | SurfaceType.Alpha },
  additive: { format: "A8R8G8B8", type: SurfaceType.Base1Image | SurfaceType.Additive },
  /** Additive, and able to fade. */
  glowing: {
    format: "A8R8G8B8",
    type: SurfaceType.Base1Image | SurfaceType.Alpha | SurfaceType.Additive,
  },
} as const;

export interface MaterialOptions extends Omit<Material, "id"> {
  finish?: keyof typeof FINISHES;
  luminosity?: number;
}

/** One level of detail, which is drawn out to `reach` metres. */
export interface Level {
  mesh: Mesh;
  reach: number;
  mode?: number;
}

/** One GfxObj of a Setup. */
export interface Part {
  id: number;
  frame?: Frame;
  scale?: number;
}

/** What a Setup does by itself. */
export interface Behaviour {
  light?: LightInfo;
  animation?: number;
  script?: number;
  motionTable?: number;
  holdingLocations?: Setup["holdingLocations"];
  parentIndex?: number[];
}

/** A GfxObj or a Setup, set down relative to a building or a floor plan. */
export interface Fitting {
  id: number;
  at: Point;
  heading?: number;
}

/** Something that can be placed. */
export interface Model {
  /** A GfxObj or a Setup. */
  id: number;
  /** How much ground it needs to itself. */
  radius: number;
  /** Whether it leans with the slope, as a rock does and a tree does not. */
  hugsGround?: boolean;
  /** The patch that it shades, and the height of what casts it. */
  shade?: { width: number; depth: number; height: number; isSquare?: boolean };
  /** The width of the pool of light that it casts on the ground. */
  glow?: number;
  /** Statics that go with it. A building is a bare GfxObj, so its smoke and sails are these. */
  fittings?: Fitting[];
}

/** Writes art into the portal dat, giving each record the next id of its type. */
export class Catalogue {
  readonly #portal: DatWriter;
  readonly #lastIds = new Map<RecordType, number>();
  readonly #gfxObjs = new Map<number, GfxObj>();

  constructor(portal: DatWriter) {
    this.#portal = portal;
  }

  /** Adds any record, to the portal dat unless another is given, and returns its id. */
  add<T>(type: RecordType<T>, make: (id: number) => NoInfer<T>, dat = this.#portal): number {
    const id = this.#nextId(type);
    dat.put(type, id, make(id));
    return id;
  }

  /** How many records of a type have been added. */
  count(type: RecordType): number {
    return (this.#lastIds.get(type) ?? type.firstId) - type.firstId;
  }

  /** Returns the id of a SurfaceTexture. */
  texture(painter: Painter, format: FormatName): number {
    const { sourceData, colors } = format === "INDEX16"
      ? encodeIndexed(painter.image)
      : { sourceData: encodePixels(painter.image, PixelFormat[format]) };
    const pixels = this.add(RenderSurface, (id) => ({
      id,
      dataCategory: 0,
      width: painter.size,
      height: painter.size,
      format: PixelFormat[format],
      sourceData,
      defaultPaletteId: colors ? this.add(Palette, (id) => ({ id, colors })) : 0,
    }));
    return this.surfaceTexture([pixels]);
  }

  /** Returns the id of a SurfaceTexture for some images. */
  surfaceTexture(imageIds: number[]): number {
    return addTexture((type, make) => this.add(type, make), imageIds);
  }

  /** A material from a picture or a plain colour. */
  material(look: Painter | Rgb, options: MaterialOptions = {}): Material {
    const { finish = "opaque", luminosity = 0, repeat, twoSided } = options;
    const { format, type } = FINISHES[finish];
    const id = this.add(Surface, () => {
      return surfaceOf(typeof look === "number" ? toColor(look) : this.texture(look, format), {
        type,
        luminosity,
      });
    });
    return { id, repeat, twoSided };
  }

  /** Returns the id of a GfxObj. */
  gfxObj(mesh: Mesh): number {
    return this.addGfxObj(gfxObjOf(0, mesh));
  }

  /** Adds a GfxObj that is ready but for its id. */
  addGfxObj(record: GfxObj): number {
    const id = this.add(GfxObj, (id) => ({ ...record, id }));
    this.#gfxObjs.set(id, { ...record, id });
    return id;
  }

  /** Returns the id of a GfxObj with a degrade table. */
  degrading(levels: Level[]): number {
    const table = this.#nextId(GfxObjDegradeInfo);
    const degrades = levels.map(({ mesh, reach, mode = DegradeMode.Posed }, level) => ({
      id: this.addGfxObj(withDegrades(gfxObjOf(0, mesh), level === 0 ? table : 0)),
      degradeMode: mode,
      minDist: reach / 4,
      idealDist: reach / 2,
      maxDist: reach,
    }));
    this.#portal.put(GfxObjDegradeInfo, table, { id: table, degrades: [...degrades, NOTHING] });
    return degrades[0].id;
  }

  /** Returns the id of a Setup. */
  setup(parts: Part[], behaviour: Behaviour = {}): number {
    const { light, animation = 0, script = 0, motionTable = 0, parentIndex } = behaviour;
    const posed = parts.map(({ id, frame = frameAt(0, 0, 0), scale = 1 }) => (
      { gfxObj: this.#gfxObjs.get(id)!, frame, scale: toVec3([scale, scale, scale]) }
    ));
    return this.add(Setup, (id) => {
      const setup = setupOf(id, posed), poses = setup.placementFrames;
      return {
        ...setup,
        ...parentIndex && { parentIndex, flags: setup.flags | SetupFlags.HasParent },
        placementFrames: poses.set(Placement.Resting, poses.get(Placement.Default)!),
        holdingLocations: behaviour.holdingLocations ?? new Map(),
        lights: new Map(light && [[0, light]]),
        defaultAnimation: animation,
        defaultScript: script,
        defaultMotionTable: motionTable,
      };
    });
  }

  /** Returns the id of an Animation, given the frame of each part a `share` of the way through. */
  animation(length: number, poseAt: (share: number) => Frame[]): number {
    const partFrames = times(length, (frame) => ({ frames: poseAt(frame / length), hooks: [] }));
    const numParts = partFrames[0].frames.length;
    return this.add(Animation, (id) => ({ id, flags: 0, numParts, posFrames: [], partFrames }));
  }

  /** A GfxObj at several sizes. A static has no scale of its own, so each is a Setup. */
  sizes({ id, radius, hugsGround, shade }: Model, scales: number[]): Model[] {
    return scales.map((scale) => ({
      id: this.setup([{ id, scale }]),
      radius: radius * scale,
      hugsGround,
      shade: shade &&
        { width: shade.width * scale, depth: shade.depth * scale, height: shade.height * scale },
    }));
  }

  #nextId(type: RecordType): number {
    const id = type.firstId + this.count(type) + 1;
    this.#lastIds.set(type, id);
    return id;
  }
}
