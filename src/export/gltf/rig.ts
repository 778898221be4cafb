// A model as one skinned mesh, with a joint for each part and an animation for each motion.

import { mat4n } from "wgpu-matrix";
import type { PreparedModel } from "../../assets/prepared.ts";
import { formatId } from "../../base/ids.ts";
import { VERTEX_FLOATS } from "../../kernels/triangulate.ts";
import {
  type Frame,
  inverseOf,
  placeFrame,
  placePoint,
  rotate,
  scaledBy,
} from "../../space/frame.ts";
import { animate, finiteFloats, poseAt, STILL, trackOf } from "./animations.ts";
import { rotationOf, unitFrame, vectorOf } from "./axes.ts";
import type { GlbFile, Node } from "./glb_file.ts";
import { addMesh, type Geometry } from "./meshes.ts";
import { addTrimmings, partGeometry, type Playing, setupOf, type Trimmings } from "./models.ts";

/**
 * Each part's parent, or -1. The game does not pose by them, but an artist does. A part that would
 * be its own ancestor has none.
 */
function parentsOf(stored: readonly number[], count: number): number[] {
  const parents = Array.from({ length: count }, () => -1);
  stored.slice(0, count).forEach((parent, part) => {
    let above = parent < count ? parent : part;
    while (above >= 0 && above !== part) above = parents[above];
    if (above < 0) parents[part] = parent;
  });
  return parents;
}

/** All parts at rest in the model's space, with one piece for each material. Joint 0 is the root. */
function bodyOf(file: GlbFile, { parts }: PreparedModel, translucency?: number): Geometry {
  const vertices: number[] = [], joints: number[] = [], byMaterial = new Map<number, number[]>();
  parts.forEach((part, index) => {
    const geometry = partGeometry(file, part, translucency), first = joints.length;
    if (!geometry) return;
    const frame = unitFrame(part.frame), { scale } = part, from = geometry.vertices;
    const normalScale = { x: 1 / scale.x, y: 1 / scale.y, z: 1 / scale.z };
    for (let at = 0; at < from.length; at += VERTEX_FLOATS) {
      const [x, y, z, nx, ny, nz, u, v] = from.subarray(at, at + VERTEX_FLOATS);
      const point = placePoint(frame, scaledBy({ x, y, z }, scale));
      const normal = rotate(frame.orientation, scaledBy({ x: nx, y: ny, z: nz }, normalScale));
      vertices.push(point.x, point.y, point.z, normal.x, normal.y, normal.z, u, v);
      joints.push(index + 1);
    }
    const isMirrored = scale.x * scale.y * scale.z < 0;
    for (const { indices, material } of geometry.pieces) {
      const all = byMaterial.getOrInsert(material, []);
      for (const vertex of isMirrored ? indices.toReversed() : indices) all.push(first + vertex);
    }
  });
  const pieces = Array.from(byMaterial, ([material, indices]) => ({ material, indices }));
  return { vertices: finiteFloats(vertices), pieces, joints: new Uint16Array(joints) };
}

function inverseMatrixOf(frame: Frame): number[] {
  const { origin, orientation } = inverseOf(unitFrame(frame));
  return mat4n.setTranslation(mat4n.fromQuat(rotationOf(orientation)), vectorOf(origin));
}

/**
 * Gives the node of the skeleton, and that of the mesh, which glTF wants outside any other. If
 * nothing plays there is no need for them.
 */
export function riggedNodes(
  file: GlbFile,
  model: PreparedModel,
  playing: Iterable<Playing>,
  { name, travels, ...trimmings }: Trimmings & { name: string; travels?: boolean },
): Node[] | undefined {
  const { parts } = model, setup = setupOf(file, model.id);
  const parents = parentsOf(setup?.parentIndex ?? [], parts.length);
  const relative = (frames: Frame[]): Frame[] =>
    frames.map(unitFrame).map((frame, part, all) =>
      parents[part] < 0 ? frame : placeFrame(inverseOf(all[parents[part]]), frame)
    );
  const rests = parts.map(({ frame }) => frame), root: Node = { name: "root", children: [] };
  // Joints keep their names whatever the model wears, so that outfits can share actions.
  const joints = relative(rests).map((frame, part): Node => (
    {
      name: `part ${part} ${formatId(setup?.parts[part] ?? model.id)}`,
      frame,
      children: [],
      extras: { id: formatId(parts[part].gfxObjId) },
    }
  ));
  joints.forEach((joint, part) => (joints[parents[part]] ?? root).children!.push(joint));
  let isAnimated = false;

  // An editor keeps the last pose of a joint that an animation leaves out, so each has them all.
  for (const { take, keys } of playing) {
    isAnimated = true;
    const speeds = travels && [take.velocity, take.omega];
    const [path, ...tracks] = file.once(`tracks ${JSON.stringify([take.anims, speeds])}`, () => {
      file.poses.spend(keys.length * parts.length);
      const poses = keys.map((key) =>
        relative(rests.map((rest, part) => poseAt(file, take, key, part, rest)))
      );
      return [
        travels ? trackOf(file, keys, keys.map(({ travelled }) => travelled)) : undefined,
        ...joints.map((_, part) => trackOf(file, keys, poses.map((pose) => pose[part]), true)),
      ];
    });
    joints.forEach((joint, part) => animate(file, take.name, joint, tracks[part]!));
    if (path) animate(file, take.name, root, path, "LINEAR");
  }

  if (!isAnimated) return undefined;
  addTrimmings(file, model, trimmings, root, joints);
  const skeleton = { name, children: [root] };
  const mesh = addMesh(file, name, bodyOf(file, model, trimmings.translucency));
  if (mesh === undefined) return [skeleton];
  const matrices = finiteFloats([STILL, ...rests].flatMap(inverseMatrixOf));
  const inverseBindMatrices = file.accessor("MAT4", matrices);
  const skin = file.add("skins", { name, joints: [root, ...joints], inverseBindMatrices });
  return [skeleton, { name: `${name} mesh`, mesh, skin }];
}
