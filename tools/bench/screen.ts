// A screen for benchmarks, on which nothing is ever drawn.

export const SCREEN = { width: 1280, height: 720, format: "rgba8unorm" } as const;

export function pictureOn(device: GPUDevice): GPUTextureView {
  const { width, height, format } = SCREEN;
  const usage = GPUTextureUsage.RENDER_ATTACHMENT;
  return device.createTexture({ size: [width, height], format, usage }).createView();
}

/**
 * Until it is disposed, frames are encoded in full but never run. A
 * software rasteriser would take the cores from under the measurement, and says nothing of a GPU.
 */
export function withoutDrawing(): Disposable {
  const { submit } = GPUQueue.prototype;
  const { beginRenderPass, finish } = GPUCommandEncoder.prototype;
  const [encoders, frames] = [new WeakSet<GPUCommandEncoder>(), new WeakSet<GPUCommandBuffer>()];
  GPUCommandEncoder.prototype.beginRenderPass = function (descriptor): GPURenderPassEncoder {
    encoders.add(this);
    return beginRenderPass.call(this, descriptor);
  };
  GPUCommandEncoder.prototype.finish = function (): GPUCommandBuffer {
    const commands = finish.call(this);
    if (encoders.has(this)) frames.add(commands);
    return commands;
  };
  GPUQueue.prototype.submit = function (commands: Iterable<GPUCommandBuffer>): undefined {
    submit.call(this, [...commands].filter((each) => !frames.has(each)));
  };
  return {
    [Symbol.dispose](): void {
      Object.assign(GPUCommandEncoder.prototype, { beginRenderPass, finish });
      Object.assign(GPUQueue.prototype, { submit });
    },
  };
}

/**
 * Until it is disposed, every draw is of no instances. Frames are still submitted, so that they free
 * their memory as real ones do.
 */
export function withEmptyDraws(): Disposable {
  const pass = GPURenderPassEncoder.prototype;
  const { draw, drawIndexed } = pass;
  pass.draw = function (vertexCount: number): undefined {
    draw.call(this, vertexCount, 0);
  };
  pass.drawIndexed = function (indexCount: number): undefined {
    drawIndexed.call(this, indexCount, 0);
  };
  return { [Symbol.dispose]: () => Object.assign(pass, { draw, drawIndexed }) };
}
