// What this process has used, as Linux tells it. `getrusage` would count the parent's peak as ours.

function numberIn(file: string, pattern: RegExp): number {
  return Number(pattern.exec(Deno.readTextFileSync(`/proc/${file}`))![1]);
}

const statusMegabytes = (field: string): number =>
  numberIn("self/status", new RegExp(`${field}:\\s*(\\d+)`)) * 1024 / 1e6;

export const threadMs = (): number => numberIn("thread-self/schedstat", /(\d+)/) / 1e6;
export const readMegabytes = (): number => numberIn("self/io", /rchar: (\d+)/) / 1e6;
export const residentMegabytes = (): number => statusMegabytes("VmRSS");
export const peakMegabytes = (): number => statusMegabytes("VmHWM");
