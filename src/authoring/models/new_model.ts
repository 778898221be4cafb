import { mat4n } from "wgpu-matrix";
import { Setup } from "../../records/setup.ts";
import { frameAt } from "../../space/frame.ts";
import { setupOf, type SetupPart } from "../geometry/records.ts";
import { addAnimations, type MovedPart } from "./animations.ts";
import {
  addParts,
  type Group,
  groupsOf,
  type Importer,
  partCollision,
  roundShapesOf,
} from "./parts.ts";
import {
  frameOf,
  type SourceModel,
  transformed,
  transformedPolygons,
  transformOf,
} from "./source_model.ts";

export function hasNamedCollision({ nodes }: SourceModel): boolean {
  return nodes.some(({ collision }) => collision.length > 0);
}

/** The parts of some nodes that move as one. Their scales and mirrors go into the vertices. */
export function addGroup(
  importer: Importer,
  { owner, triangles, collision }: Group,
  isNamed: boolean,
): (SetupPart & MovedPart)[] {
  if (triangles.length + collision.length === 0) return [];
  const frame = owner ? frameOf(owner.rest) : frameAt(0, 0, 0),
    toPart = mat4n.inverse(transformOf(frame));
  const local = transformed(triangles, toPart),
    named = isNamed ? transformedPolygons(collision, toPart) : undefined;
  return addParts(importer, local, partCollision(importer, local, named)).map((gfxObj) => ({
    gfxObj,
    frame,
    owner,
  }));
}

/** Gives the id of a new Setup. All that stands still is one part, and each node that moves is another. */
export function addModel(importer: Importer, model: SourceModel): number {
  const parts = groupsOf(model, ({ isAnimated }) => isAnimated).flatMap((group) =>
    addGroup(importer, group, hasNamedCollision(model))
  );
  const [defaultAnimation = 0] = addAnimations(
    importer,
    parts.some(({ owner }) => owner) ? model.animations : [],
    parts,
  );
  return importer.ids.add(
    Setup,
    (id) => ({
      ...setupOf(id, parts),
      ...roundShapesOf(model, importer.collision),
      defaultAnimation,
    }),
  );
}
