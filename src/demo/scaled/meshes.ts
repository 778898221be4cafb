import { planeOf, pointsOf } from "../../authoring/geometry/polygon_mesh.ts";
import { gfxObjOf } from "../../authoring/geometry/records.ts";
import { LEAF } from "../../authoring/geometry/trees.ts";
import { BspNodeType, type DrawingNode, type PhysicsNode } from "../../records/bsp.ts";
import { DegradeMode, GfxObj, GfxObjDegradeInfo, GfxObjFlags } from "../../records/gfx_obj.ts";
import { NOTHING } from "../kit/catalogue.ts";
import { times } from "../kit/curves.ts";
import { Mesh } from "../kit/mesh.ts";
import type { Random } from "../kit/random.ts";
import { lathe, panel } from "../kit/shapes.ts";
import type { Census } from "./census.ts";

const HEIGHT = 2;
const SHAPES_PER_POOL = 150;
const REACHES = [100, 200, 400];

/** A tree with a real one's size and depth, for readers to decode. It does not sort anything. */
function halve(
  mesh: Mesh,
  keys: number[],
  root: DrawingNode,
  type: number,
): DrawingNode & PhysicsNode {
  const { boundingSphere } = root, middle = keys.length >> 1, isDrawn = type === BspNodeType.BPIN;
  if (keys.length < 3) {
    return {
      ...LEAF,
      type: isDrawn ? BspNodeType.BPOL : LEAF.type,
      boundingSphere,
      polygons: keys,
    };
  }
  return {
    ...LEAF,
    type,
    splittingPlane: planeOf(pointsOf(mesh, keys[middle])),
    posNode: halve(mesh, keys.slice(0, middle), root, type),
    negNode: halve(mesh, keys.slice(middle + Number(isDrawn)), root, type),
    boundingSphere,
    polygons: isDrawn ? [keys[middle]] : [],
  };
}

/** A turned shape in one to three surfaces, of about so many polygons. Some have collision too. */
function makeShape(random: Random, polygons: number): GfxObj {
  const mesh = new Mesh(), slots = random.pick([1, 1, 2, 2, 3]);
  const sides = Math.max(3, Math.round(Math.sqrt(polygons))),
    rows = Math.ceil(polygons / sides / slots);
  const outline = times(slots * rows + 1, (ring) => {
    const up = ring / (slots * rows);
    return [random.range(0.35, 0.6) * (0.2 + Math.sin(Math.PI * up ** 0.7)), HEIGHT * up];
  });
  times(
    slots,
    (id) => lathe(mesh, { id, repeat: 2 }, outline.slice(id * rows, (id + 1) * rows + 1), sides),
  );
  const record = gfxObjOf(0, mesh), keys = [...mesh.polygons.keys()], { root } = record.drawingBSP!;
  record.drawingBSP = { root: halve(mesh, keys, root, BspNodeType.BPIN) };
  if (random.chance(0.8)) return record;
  return {
    ...record,
    flags: record.flags | GfxObjFlags.HasPhysics,
    physicsPolygons: record.polygons,
    physicsBSP: { root: halve(mesh, keys, root, BspNodeType.BPnN) },
  };
}

function makeCard(): GfxObj {
  const mesh = new Mesh();
  panel(mesh, { id: 0 }, [0, 0, 0], HEIGHT / 2, HEIGHT);
  return gfxObjOf(0, mesh);
}

export interface Meshes {
  /** The GfxObjs that are no other's lower level. */
  parts: number[];
  /** Those among them that have a degrade table. */
  degrading: number[];
  /** Single quads. */
  cards: number[];
}

/** GfxObjs and their degrade tables. */
export function addMeshes(census: Census, surfaces: number[]): Meshes {
  const { catalogue, random } = census, card = makeCard();
  const pool = (least: number, most: number): GfxObj[] =>
    times(
      census.share(SHAPES_PER_POOL) + 2,
      () => makeShape(random, least + (most - least) * random.range() ** 4),
    );
  const fine = pool(24, 290), coarse = pool(9, 40);
  const meshes: Meshes = { parts: [], degrading: [], cards: [] };

  const add = (shape: GfxObj, slots: number[], didDegrade = 0): number => {
    // No two records have the same vertices, or a reader could get away with keeping one.
    const { vertices } = shape.vertexArray, girth = random.range(0.7, 1);
    const origin = vertices.origin.map((value, at) => at % 3 === 2 ? value : girth * value);
    return catalogue.addGfxObj({
      ...shape,
      flags: shape.flags | (didDegrade && GfxObjFlags.HasDIDDegrade),
      surfaces: shape.surfaces.map((slot) => slots[slot]),
      vertexArray: { vertexType: 1, vertices: { ...vertices, origin } },
      didDegrade,
    });
  };
  const addFamily = (slots: number[]): void => {
    catalogue.add(GfxObjDegradeInfo, (id) => {
      const levels = [
        add(random.pick(fine), slots, id),
        add(random.pick(coarse), slots),
        add(card, slots),
      ];
      meshes.parts.push(levels[0]), meshes.degrading.push(levels[0]), meshes.cards.push(levels[2]);
      const degrades = REACHES.map((maxDist, level) => ({
        id: levels[level],
        degradeMode: level === 2 ? DegradeMode.TurnAboutZ : DegradeMode.Posed,
        minDist: maxDist / 4,
        idealDist: maxDist / 2,
        maxDist,
      }));
      return { id, degrades: [...degrades, NOTHING] };
    });
  };

  const families = Math.max(1, census.due(GfxObjDegradeInfo));
  const total = families + Math.max(0, census.due(GfxObj) - REACHES.length * families);
  times(total, (index) => {
    const slots = times(3, () => census.near(surfaces, index / total));
    if (meshes.degrading.length * total <= index * families) addFamily(slots);
    else meshes.parts.push(add(random.pick(fine), slots));
  });
  return meshes;
}
