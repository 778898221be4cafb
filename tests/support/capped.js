// Runs one scenario of a test file in a process of its own, which ends past a cap on its memory.
import { assertEquals } from "@std/assert";
import { runScript } from "./cli.js";

const SECONDS = 120;

/**
 * Calls the export `name` of `module` in a new process, and gives what it returns, through JSON.
 * It fails if the process passes `megabytes`, or takes far longer than any machine should.
 */
export async function runCapped(module, name, megabytes) {
  const { code, stdout, stderr } = await runScript(
    "tests/support/capped.js",
    [module, name, String(megabytes)],
    { signal: AbortSignal.timeout(1000 * SECONDS) },
  );
  assertEquals(code, 0, `${name} did not end within ${megabytes} MB and ${SECONDS} s\n${stderr}`);
  return JSON.parse(stdout);
}

// The watcher is a worker, since the main thread may be too busy to look.
const watcher = (megabytes) =>
  `setInterval(() => {
    if (Deno.memoryUsage().rss > ${megabytes} * 2 ** 20) Deno.kill(Deno.pid, "SIGKILL");
  }, 20);`;

if (import.meta.main) {
  const [module, name, megabytes] = Deno.args;
  new Worker(`data:text/javascript,${encodeURIComponent(watcher(megabytes))}`, { type: "module" });
  console.log(JSON.stringify(await (await import(module))[name]()));
  Deno.exit(0);
}
