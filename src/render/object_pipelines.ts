import type { Group } from "../dispatch/groups.ts";
import { PICK_WORDS } from "../kernels/select.ts";
import { VERTEX_FLOATS } from "../kernels/triangulate.ts";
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

const BUFFERS: GPUVertexBufferLayout[] = [
  {
    arrayStride: 4 * VERTEX_FLOATS,
    attributes: [
      { shaderLocation: 0, offset: 0, format: "float32x3" },
      { shaderLocation: 1, offset: 12, format: "float32x3" },
      { shaderLocation: 2, offset: 24, format: "float32x2" },
    ],
  },
  {
    arrayStride: 4 * PICK_WORDS,
    stepMode: "instance",
    attributes: [{ shaderLocation: 3, offset: 0, format: "uint32x2" }],
  },
];

const INSTANCED = { entryPoint: "instanced", buffers: BUFFERS };

function blendStateOf(mode: BlendMode): GPUBlendState | undefined {
  if (mode === "opaque") return undefined;
  const [srcFactor, dstFactor] = BLEND_FACTORS[mode];
  return { color: { srcFactor, dstFactor }, alpha: {} };
}

/** One pipeline for each kind of translucency, of call and of target, made when it is first needed. */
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

  get(
    kind: TargetKind,
    { translucencyKind, material }: Group,
    isMerged: boolean,
  ): GPURenderPipeline {
    if (!this.#byTarget.has(kind)) this.#byTarget.set(kind, []);
    return this.#byTarget.get(kind)![2 * translucencyKind + Number(isMerged)] ??= this.#create(
      kind,
      material,
      isMerged,
    );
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
      vertex: { module, ...INSTANCED },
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
    isMerged: boolean,
  ): GPURenderPipeline {
    const module = this.#module;
    // The picture stays opaque, whatever a texture's alpha is.
    const writeMask = GPUColorWrite.RED | GPUColorWrite.GREEN | GPUColorWrite.BLUE;
    const isSolid = cutout || blend === "opaque";
    const identifier = isSolid ? "identify" : "identifyBlended";
    return this.#device.createRenderPipeline({
      label: `objects ${blend}${cutout ? " cut-out" : ""}`,
      layout: this.#layout,
      vertex: { module, ...isMerged ? { entryPoint: "merged" } : INSTANCED },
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
