import { assertEquals } from "@std/assert";
import { repoPath } from "./fixtures.js";

/** How to start a script of the repository as a user would. `options` are `Deno.Command`'s. */
export function scriptCommand(script, args, options = {}) {
  const flags = ["--quiet", "--allow-all", "--unstable-webgpu", "--config", repoPath("deno.json")];
  return new Deno.Command(Deno.execPath(), {
    args: ["run", ...flags, repoPath(script), ...args],
    stdout: "piped",
    stderr: "piped",
    ...options,
    // `deno task test` sets INIT_CWD, which would win over `cwd`.
    env: { NO_COLOR: "1", INIT_CWD: "", ...options.env },
  });
}

/** Runs a script to its end, and gives `{ code, stdout, stderr, bytes }`. It needs "run". */
export async function runScript(script, args, options) {
  const { code, stdout, stderr } = await scriptCommand(script, args, options).output();
  const text = (bytes) => new TextDecoder().decode(bytes);
  return { code, stdout: text(stdout), stderr: text(stderr), bytes: stdout };
}

/** Runs `acdat ...args`. */
export const acdat = (...args) => runScript("cli.ts", args);

/** Runs `acdat ...args`, which must succeed, and gives its stdout. */
export async function acdatOutput(...args) {
  const { code, stdout, stderr } = await acdat(...args);
  assertEquals(code, 0, stderr);
  return stdout;
}
