import { type Frame, placeFrame, scaledBy, UNIT_SCALE, type Vec3 } from "../../space/frame.ts";
import { finiteFloats, STILL } from "./animations.ts";
import { rotationOf, scaleOf, unitFrame, vectorOf } from "./axes.ts";
import { type GlbFile, INSTANCING, type Node } from "./glb_file.ts";

interface Instance {
  frame: Frame;
  scale: Vec3;
}

/** One node for each mesh in some still nodes, which draws it wherever they did. */
export function instanced(file: GlbFile, nodes: readonly Node[]): Node[] {
  const byMesh = new Map<number, { name: string; instances: Instance[] }>();
  function gather(node: Node, parent: Instance, owner: string): void {
    const { origin, orientation } = unitFrame(node.frame ?? STILL);
    // This is exact, since nothing turns under a node that is scaled unevenly.
    const instance = {
      frame: placeFrame(parent.frame, { origin: scaledBy(origin, parent.scale), orientation }),
      scale: scaledBy(node.scale ?? UNIT_SCALE, parent.scale),
    };
    const name = `${owner} ${node.name}`.trim();
    if (node.mesh !== undefined) {
      byMesh.getOrInsert(node.mesh, { name, instances: [] }).instances.push(instance);
    }
    for (const child of node.children ?? []) gather(child, instance, name);
  }
  for (const node of nodes) gather(node, { frame: STILL, scale: UNIT_SCALE }, "");
  return Array.from(byMesh, ([mesh, { name, instances }]) => {
    const accessor = (type: "VEC3" | "VEC4", of: (instance: Instance) => number[]): number =>
      file.accessor(type, finiteFloats(instances.flatMap(of)));
    const attributes = {
      TRANSLATION: accessor("VEC3", ({ frame }) => vectorOf(frame.origin)),
      ROTATION: accessor("VEC4", ({ frame }) => rotationOf(frame.orientation)),
      SCALE: accessor("VEC3", ({ scale }) => scaleOf(scale)),
    };
    return { name, mesh, extensions: { [INSTANCING]: { attributes } } };
  });
}
