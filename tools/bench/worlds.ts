import { fileURLToPath } from "node:url";

const SCALES = { tenth: "0.1", full: "retail" };

export type Size = keyof typeof SCALES;

/** Runs a Deno program in a process of its own, and gives what it prints on stderr. */
async function runProgram(url: string, args: string[]): Promise<string> {
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--allow-all", "--unstable-webgpu", fileURLToPath(url), ...args],
    stdout: "null",
  }).output();
  const text = new TextDecoder().decode(stderr).trimEnd();
  if (!success) throw new Error(`${args.join(" ")} failed: ${text}`);
  return text;
}

/** The same, for a program whose last line on stderr is JSON. */
export async function figuresOf<T>(url: string, args: string[]): Promise<T> {
  return JSON.parse((await runProgram(url, args)).split("\n").at(-1)!);
}

/** The dats that benchmarks read. Those that are not given are generated when first needed. */
export class Worlds implements Disposable {
  readonly #folders: Partial<Record<Size, string>>;
  #scratch: string | undefined;

  constructor(folders: Partial<Record<Size, string>>) {
    this.#folders = { ...folders };
  }

  async folder(size: Size): Promise<string> {
    if (this.#folders[size]) return this.#folders[size];
    const folder = this.scratchPath(size);
    await runProgram(import.meta.resolve("../../cli.ts"), [
      "demo",
      folder,
      "--scale",
      SCALES[size],
    ]);
    return this.#folders[size] = folder;
  }

  scratchPath(name: string): string {
    this.#scratch ??= Deno.makeTempDirSync({ prefix: "acdat-bench-" });
    return `${this.#scratch}/${name}`;
  }

  [Symbol.dispose](): void {
    if (this.#scratch) Deno.removeSync(this.#scratch, { recursive: true });
  }
}
