import { joinPath } from "../platform/files.ts";
import { userPath } from "./arguments.ts";
import { note } from "./output.ts";

const VARIABLES = ["AC_DAT_DIR", "ACDREAM_DAT_DIR"];

/**
 * The folder to view when none is given: one that the environment names, or the demo world, which
 * comes with its `content`.
 */
export async function defaultDatFolder(): Promise<{ path: string; content?: string } & Disposable> {
  for (const variable of VARIABLES) {
    const value = Deno.env.get(variable)?.trim();
    if (!value) continue;
    note(`Showing the dats in ${value}, from ${variable}.`);
    return { path: userPath(value), [Symbol.dispose]: () => {} };
  }

  note(`Showing the demo world. For your own dats, give their folder or set ${VARIABLES[0]}.`);
  const { CONTENT_FILE_NAME, writeDemo } = await import("../demo/demo.ts");
  const path = Deno.makeTempDirSync({ prefix: "acdat-demo-" });
  const remove = (): void => {
    Deno.removeSignalListener("SIGINT", onInterrupt);
    Deno.removeSync(path, { recursive: true });
  };
  const onInterrupt = (): void => {
    remove();
    Deno.exit(130);
  };
  Deno.addSignalListener("SIGINT", onInterrupt);
  try {
    writeDemo(path);
  } catch (error) {
    remove();
    throw error;
  }
  return { path, content: joinPath(path, CONTENT_FILE_NAME), [Symbol.dispose]: remove };
}
