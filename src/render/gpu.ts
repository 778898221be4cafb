import { PlatformError } from "../base/errors.ts";

const WANTED_FEATURES: GPUFeatureName[] = ["texture-compression-bc", "timestamp-query"];

const NO_ADAPTER =
  "no WebGPU adapter was found. On Debian or Ubuntu, install mesa-vulkan-drivers " +
  "(`./run view` does), which also works with no GPU. Elsewhere, install your GPU's Vulkan, " +
  "Direct3D 12 or Metal driver";

/** A device, and the first thing that went wrong with it. */
export class Gpu implements Disposable {
  readonly device: GPUDevice;
  /** Whether the processor does the drawing, which makes fine filtering far too slow for a window. */
  readonly isSoftware: boolean;
  #failure: PlatformError | undefined;

  /** `compressed: false` does without BCn textures, as on a device that lacks them. */
  static async request({ compressed = true }: { compressed?: boolean } = {}): Promise<Gpu> {
    const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter) throw new PlatformError(NO_ADAPTER);
    const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
    const device = await adapter.requestDevice({
      requiredFeatures: WANTED_FEATURES.filter((feature) =>
        adapter.features.has(feature) && (compressed || feature !== "texture-compression-bc")
      ),
      requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
    });
    return new Gpu(device, adapter.info.isFallbackAdapter);
  }

  private constructor(device: GPUDevice, isSoftware: boolean) {
    this.device = device;
    this.isSoftware = isSoftware;
    device.lost.then(({ message }) => this.#fail(`the GPU device was lost: ${message}`));
    device.addEventListener("uncapturederror", (event) => {
      // Deno gives no message when a driver cannot compile a shader.
      const { message = "its driver failed" } = (event as GPUUncapturedErrorEvent).error;
      this.#fail(`the GPU reported an error: ${message}`);
    });
  }

  /** WebGPU reports failures late and goes on drawing nothing, so ask after each frame. */
  check(): void {
    if (this.#failure) throw this.#failure;
  }

  [Symbol.dispose](): void {
    this.device.destroy();
  }

  #fail(message: string): void {
    this.#failure ??= new PlatformError(message);
  }
}
