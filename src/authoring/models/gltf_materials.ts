import type { GLTF } from "@gltf-transform/core";
import { DatError, locate } from "../../base/errors.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import type { GltfFile } from "./gltf_file.ts";
import {
  decodePicture,
  type ModelContext,
  plainMaterial,
  type SourceMaterial,
} from "./source_model.ts";

/** A material, with the texture coordinates that it takes. */
export interface MappedMaterial {
  material: SourceMaterial;
  /** The attribute, such as `TEXCOORD_0`. */
  attribute: string;
  mapUv(uv: number[]): number[];
}

const [CLAMP, MIRROR, REPEAT] = [33071, 33648, 10497];

interface Extensions {
  KHR_materials_unlit?: object;
  KHR_materials_emissive_strength?: { emissiveStrength?: number };
  KHR_materials_pbrSpecularGlossiness?: {
    diffuseFactor?: number[];
    diffuseTexture?: GLTF.ITextureInfo;
  };
  KHR_texture_transform?: {
    offset?: number[];
    rotation?: number;
    scale?: number[];
    texCoord?: number;
  };
}

export class GltfMaterials {
  readonly #file: GltfFile;
  readonly #context: ModelContext;
  readonly #materials = new Map<number | undefined, MappedMaterial>();
  readonly #images = new Map<number, (() => RgbaImage) | undefined>();

  constructor(file: GltfFile, context: ModelContext) {
    this.#file = file;
    this.#context = context;
  }

  get(index: number | undefined): MappedMaterial {
    return this.#materials.getOrInsertComputed(index, () => {
      return this.#read(index === undefined ? {} : this.#file.item("materials", index));
    });
  }

  /** One that is missing is left out. */
  #imageOf(info: GLTF.ITextureInfo | undefined): (() => RgbaImage) | undefined {
    const source = info && this.#file.item("textures", info.index).source;
    return source === undefined ? undefined : this.#images.getOrInsertComputed(source, () => {
      const image = this.#file.item("images", source);
      const name = image.uri?.startsWith("data:") === false ? image.uri : `images[${source}]`;
      let bytes: Uint8Array;
      try {
        bytes = this.#file.bytesOf(image);
      } catch (error) {
        if (!(error instanceof DatError) || error.code !== "missing") throw error;
        return void this.#context.leaveOut(`the texture ${name}, which is missing`);
      }
      return () => {
        try {
          return decodePicture(bytes);
        } catch (error) {
          throw locate(error, { type: name });
        }
      };
    });
  }

  #read(given: GLTF.IMaterial): MappedMaterial {
    const { pbrMetallicRoughness: pbr = {}, emissiveFactor = [0, 0, 0], emissiveTexture } = given;
    const extensions: Extensions = given.extensions ?? {}, { leaveOut } = this.#context;
    const glossy = extensions.KHR_materials_pbrSpecularGlossiness,
      isUnlit = extensions.KHR_materials_unlit;
    const color = glossy?.diffuseFactor ?? pbr.baseColorFactor ?? [1, 1, 1, 1];
    const base = glossy?.diffuseTexture ?? pbr.baseColorTexture, info = base ?? emissiveTexture;
    const strength = extensions.KHR_materials_emissive_strength?.emissiveStrength ?? 1;
    const sampler = info && this.#file.item("textures", info.index).sampler;
    const { wrapS = REPEAT, wrapT = REPEAT } = sampler === undefined
      ? {}
      : this.#file.item("samplers", sampler);
    const modes: number[] = [wrapS, wrapT];
    if (modes.includes(MIRROR)) leaveOut("the mirroring of repeated textures");
    else if (wrapS !== wrapT) leaveOut("the clamping of a texture along one side only");
    if (given.normalTexture ?? given.occlusionTexture ?? pbr.metallicRoughnessTexture) {
      leaveOut("normal, occlusion, metal and roughness maps");
    }
    const { offset: [du, dv] = [0, 0], rotation = 0, scale: [su, sv] = [1, 1], texCoord } =
      (info?.extensions as Extensions | undefined)?.KHR_texture_transform ?? {};
    const [sin, cos] = [Math.sin(rotation), Math.cos(rotation)];
    const plain = plainMaterial(`${given.name ?? ""}`);
    return {
      attribute: `TEXCOORD_${texCoord ?? info?.texCoord ?? 0}`,
      mapUv: ([u, v]) => [cos * su * u + sin * sv * v + du, cos * sv * v - sin * su * u + dv],
      material: {
        ...plain,
        color,
        image: this.#imageOf(base),
        emissive: isUnlit ? color.slice(0, 3) : emissiveFactor.map((channel) => channel * strength),
        emissiveImage: this.#imageOf(isUnlit ? base : emissiveTexture),
        alphaMode: given.alphaMode ?? plain.alphaMode,
        alphaCutoff: given.alphaCutoff ?? plain.alphaCutoff,
        twoSided: Boolean(given.doubleSided),
        wraps: modes.some((mode) => mode !== CLAMP),
      },
    };
  }
}
