// Wavefront OBJ, with its MTL. Like glTF it has y up, but its v runs upward.

import earcut from "earcut";
import { mat4n, vec3n } from "wgpu-matrix";
import { DatError, locate } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { Quota } from "../../base/quota.ts";
import type { Point } from "../../space/frame.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import { areaVector, type Corner, unit } from "../geometry/polygon_mesh.ts";
import {
  decodePicture,
  isCollisionName,
  type ModelContext,
  plainMaterial,
  type SourceMaterial,
  type SourceModel,
  type SourceNode,
  toGameAxes,
} from "./source_model.ts";

/** The options of a map, with their arguments, which stand ahead of its file's name. */
const MAP_OPTIONS = /^(-[a-z]+(\s+(on|off|[rgbmlz]|[-+]?[\d.]+)(?=\s))*\s+)*/i;

const MOST_CORNERS = 10_000;

/** Calls `read` with the keyword and the rest of each line. */
function eachLine(
  file: Uint8Array,
  read: (keyword: string, rest: string, numbers: () => number[]) => void,
): void {
  let line = 0, text = "";
  for (const [next] of new TextDecoder().decode(file).matchAll(/.*(\r\n?|\n|$)/g)) {
    line++;
    text += next.trim();
    if (text.endsWith("\\")) {
      text = `${text.slice(0, -1)} `;
      continue;
    }
    const [, keyword = "", rest = ""] = /^([^\s#]+)\s*(.*)/.exec(text) ?? [];
    const numbers = (): number[] => {
      const values = rest.replace(/#.*/, "").trim().split(/\s+/).map((word) =>
        word ? Number(word) : NaN
      );
      if (values.every(Number.isFinite)) return values;
      throw new DatError(
        "invalid",
        `"${rest.slice(0, 60)}" is not a list of numbers, with points for decimals`,
      );
    };
    try {
      read(keyword.toLowerCase(), rest, numbers);
    } catch (error) {
      throw locate(error, { type: `line ${line}` });
    }
    text = "";
  }
}

function readOptional(
  { readBeside, leaveOut }: ModelContext,
  name: string,
): Uint8Array | undefined {
  try {
    return readBeside(name);
  } catch (error) {
    if (!(error instanceof DatError) || error.code !== "missing") throw error;
    leaveOut(`${name}, which is missing from the model's folder`);
  }
}

function readMtl(
  file: Uint8Array,
  materials: Map<string, SourceMaterial>,
  context: ModelContext,
): void {
  let material = plainMaterial("");
  const images = new Map<string, (() => RgbaImage) | undefined>();
  const imageIn = (rest: string): (() => RgbaImage) | undefined =>
    images.getOrInsertComputed(rest.replace(MAP_OPTIONS, ""), (name) => {
      const bytes = readOptional(context, name);
      return bytes && (() => {
        try {
          return decodePicture(bytes);
        } catch (error) {
          throw locate(error, { type: name });
        }
      });
    });
  eachLine(file, (keyword, rest, numbers) => {
    const color = (): number[] => [0, 1, 2].map((at) => numbers()[at] ?? numbers()[0]);
    if (keyword === "newmtl") materials.set(rest, material = plainMaterial(rest));
    else if (keyword === "kd" && !material.image) material.color = [...color(), material.color[3]];
    else if (keyword === "ke") material.emissive = color();
    else if (keyword === "map_ke") material.emissiveImage = imageIn(rest);
    else if (keyword === "d" || keyword === "tr") {
      material.color[3] = keyword === "d" ? numbers()[0] : 1 - numbers()[0];
      if (material.color[3] < 1) material.alphaMode = "BLEND";
    } else if (keyword === "map_d") material.alphaMode = "BLEND";
    else if (keyword === "map_kd") {
      // Programs take a map in place of the colour, and write a grey beside it.
      if ((material.image = imageIn(rest))) material.color = [1, 1, 1, material.color[3]];
      if (/-[so]\s/.test(rest)) context.leaveOut("the scale and offset of textures");
      material.wraps = !/-clamp\s+on/i.test(rest);
    } else if (/^(map_|bump|norm|disp)/.test(keyword)) {
      context.leaveOut("all maps but colour and emission");
    }
  });
}

/** The triangles of a face, which need not be convex, as indices of its corners. */
function trianglesOf(points: Point[]): number[][] {
  if (points.length <= 3) return points.length === 3 ? [[0, 1, 2]] : [];
  const area = areaVector(points),
    across = area.map(Math.abs).indexOf(Math.max(...area.map(Math.abs)));
  const indices = earcut(points.flatMap((point) => point.toSpliced(across, 1)));
  return Array.from({ length: indices.length / 3 }, (_, at) => {
    const three = indices.slice(3 * at, 3 * at + 3);
    return vec3n.dot(areaVector(three.map((corner) => points[corner])), area) < 0
      ? three.reverse()
      : three;
  });
}

export function readObj(file: Uint8Array, context: ModelContext): SourceModel {
  const [positions, uvs, normals]: Point[][] = [[], [], []], nodes: SourceNode[] = [];
  const materials = new Map<string, SourceMaterial>(), smoothed = new Map<string, Point>();
  const count = new Quota(LIMITS.importTriangles, "it has", "triangles");
  const addNode = (name: string): void => {
    nodes.push({
      name,
      rest: mat4n.identity(),
      isJoint: false,
      isAnimated: false,
      triangles: [],
      collision: [],
    });
  };
  let material = plainMaterial(""), smoothing = "";
  addNode("");

  function itemOf(list: Point[], index: string): Point {
    const item = list[Number(index) + (Number(index) < 0 ? list.length : -1)];
    if (item) return item;
    throw new DatError(
      "invalid",
      `a face names the vertex, UV or normal ${index}, which does not exist`,
    );
  }

  function undefinedMaterial(name: string): SourceMaterial {
    context.leaveOut(`the material "${name}", which no MTL file defines`);
    return plainMaterial(name);
  }

  function addFace(words: string[]): void {
    if (words.length > MOST_CORNERS) {
      throw new DatError("limit", `a face has more than ${MOST_CORNERS} corners`);
    }
    const references = words.map((word) => word.split("/")), node = nodes.at(-1)!;
    const points = references.map(([at]) => itemOf(positions, at)), area = areaVector(points);
    const corners = references.map(([, uv, normal], index): Corner => {
      const at = points[index], [u, v = 0] = uv ? itemOf(uvs, uv) : [0, 1];
      if (normal) return { at, normal: itemOf(normals, normal), uv: [u, 1 - v] };
      const sum = smoothing ? smoothed.getOrInsert(`${smoothing} ${at}`, [0, 0, 0]) : [0, 0, 0];
      return { at, normal: vec3n.add(sum, area, sum), uv: [u, 1 - v] };
    });
    for (const three of trianglesOf(points)) {
      count.spend(1);
      if (isCollisionName(node.name)) node.collision.push(three.map((at) => points[at]));
      else node.triangles.push({ material, corners: three.map((at) => corners[at]) });
    }
  }

  eachLine(file, (keyword, rest, numbers) => {
    const vector = (): Point => {
      if (numbers().length < 3) {
        throw new DatError("invalid", "a vertex or a normal needs three numbers");
      }
      if (numbers().length > 4) context.leaveOut("vertex colours");
      return toGameAxes(numbers());
    };
    if (keyword === "v") positions.push(vec3n.scale(vector(), context.scale));
    else if (keyword === "vn") normals.push(vector());
    else if (keyword === "vt") uvs.push(numbers());
    else if (keyword === "f") addFace(rest.replace(/#.*/, "").trim().split(/\s+/));
    else if (keyword === "s") smoothing = /^(off|0)$/i.test(rest) ? "" : rest;
    else if (keyword === "o" || keyword === "g") addNode(rest);
    else if (keyword === "usemtl") {
      material = materials.getOrInsertComputed(rest, undefinedMaterial);
    } else if (keyword === "l" || keyword === "p") context.leaveOut("points and lines");
    else if (keyword === "mtllib") {
      for (const name of rest.split(/(?<=\.mtl)\s+/i)) {
        const library = readOptional(context, name);
        try {
          if (library) readMtl(library, materials, context);
        } catch (error) {
          throw locate(error, { file: name });
        }
      }
    }
  });
  for (const { corners } of nodes.flatMap(({ triangles }) => triangles)) {
    for (const corner of corners) corner.normal = unit(corner.normal);
  }
  return { nodes, animations: [] };
}
