const MOST_STAGED_BYTES = 4 * 2 ** 20;
/** The driver keeps about this much for each write, however small. */
const BYTES_PER_WRITE = 1024;

let staged = 0;

/**
 * A write is copied aside until the next submit. With no frames being drawn, as before a screenshot,
 * that would be a second copy of everything, so this submits now and then.
 */
export function countUpload(device: GPUDevice, bytes: number): void {
  if ((staged += bytes + BYTES_PER_WRITE) >= MOST_STAGED_BYTES) submit(device, []);
}

export function submit(device: GPUDevice, commands: GPUCommandBuffer[]): void {
  staged = 0;
  device.queue.submit(commands);
}
