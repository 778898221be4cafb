import type { Group } from "../dispatch/groups.ts";
import type { BlendMode, Material } from "../mesh/material.ts";
import { FRAME_WGSL, INSTANCE_WGSL, OBJECTS_WGSL } from "./shaders.generated.ts";
import { DEPTH_FORMAT, NEARER_OR_SAME, type TargetKind } from "./target.ts";

const BLEND_FACTORS: Record<Exclude<BlendMode, "opaque">, [GPUBlendFactor, GPUBlendFactor]> = {
  alpha: ["src-alpha", "one-minus-src-alpha"],
  inverseAlpha: ["one-minus-src-alpha", "src-alpha"],
  additive: ["one", "one"],
  alphaAdditive: ["src-alpha", "one"],
  inverseAlphaAdditive: ["one-minus-src-alpha", "one"],
};

function blendStateOf(mode: BlendMode): GPUBlendState | undefined {
  if (mode === "opaque") return undefined;
  const [srcFactor, dstFactor] = BLEND_FACTORS[mode];
  return { color: { srcFactor, dstFactor }, alpha: {} };
}

/** One pipeline for each kind of translucency and of target, made when it is first needed. */
export class ObjectPipelines {
  readonly #device: GPUDevice;
  readonly #layout: GPUPipelineLayout;
  readonly #module: GPUShaderModule;
  readonly #byTarget = new Map<TargetKind, GPURenderPipeline[]>();
  readonly #wireframes = new Map<TargetKind, GPURenderPipeline>();

  constructor(device: GPUDevice, bindGroupLayouts: GPUBindGroupLayout[]) {
    this.#device = device;
    this.#layout = device.createPipelineLayout({ bindGroupLayouts });
    this.#module = device.createShaderModule({
      label: "objects",
      code: FRAME_WGSL + INSTANCE_WGSL + OBJECTS_WGSL,
    });
  }

  get(kind: TargetKind, { translucencyKind, material }: Group): GPURenderPipeline {
    if (!this.#byTarget.has(kind)) this.#byTarget.set(kind, []);
    return this.#byTarget.get(kind)![translucencyKind] ??= this.#create(kind, material);
  }

  wireframe(kind: TargetKind): GPURenderPipeline {
    if (!this.#wireframes.has(kind)) this.#wireframes.set(kind, this.#createWireframe(kind));
    return this.#wireframes.get(kind)!;
  }

  #createWireframe({ format, samples }: TargetKind): GPURenderPipeline {
    const module = this.#module;
    return this.#device.createRenderPipeline({
      label: "objects wireframe",
      layout: this.#layout,
      vertex: { module },
      fragment: { module, entryPoint: "edge", targets: [{ format }] },
      primitive: { topology: "line-list" },
      depthStencil: {
        format: DEPTH_FORMAT,
        depthWriteEnabled: false,
        depthCompare: NEARER_OR_SAME,
      },
      multisample: { count: samples },
    });
  }

  #create(
    { format, samples, identifies }: TargetKind,
    { blend, cutout }: Material,
  ): GPURenderPipeline {
    const module = this.#module;
    // The picture stays opaque, whatever a texture's alpha is.
    const writeMask = GPUColorWrite.RED | GPUColorWrite.GREEN | GPUColorWrite.BLUE;
    const isSolid = cutout || blend === "opaque";
    const identifier = isSolid ? "identify" : "identifyBlended";
    return this.#device.createRenderPipeline({
      label: `objects ${blend}${cutout ? " cut-out" : ""}`,
      layout: this.#layout,
      vertex: { module },
      fragment: {
        module,
        entryPoint: identifies ? identifier : cutout ? "cutOut" : "whole",
        targets: [{ format, blend: identifies ? undefined : blendStateOf(blend), writeMask }],
      },
      primitive: { cullMode: "back" },
      depthStencil: {
        format: DEPTH_FORMAT,
        depthWriteEnabled: isSolid || identifies === true,
        depthCompare: NEARER_OR_SAME,
      },
      multisample: { count: samples },
    });
  }
}
