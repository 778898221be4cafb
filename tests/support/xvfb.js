// A private X server, for tests that drive a real window. They need `await needing("window")`.

import { tempFolder } from "./test.js";

const PATIENCE_MS = 30_000;

/** Calls `probe` until it gives something truthy, and returns that. `what()` words the failure. */
export async function eventually(probe, what) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const result = await probe();
    if (result) return result;
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  throw new Error(`Gave up waiting for ${what()}`);
}

/** Starts a program, which is killed at the end of the `await using` block if it still runs. */
export function startProgram(command, args, env = {}) {
  const child = new Deno.Command(command, { args, env, stdout: "piped", stderr: "piped" }).spawn();
  let lines = [];
  let stdout = "";
  let stderr = "";
  let status;
  let unread = 0;
  const drain = (stream, write) =>
    stream.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write }));
  const closed = Promise.all([
    child.status,
    drain(child.stdout, (text) => lines = (stdout += text).split("\n").slice(0, -1)),
    drain(child.stderr, (text) => stderr += text),
  ]).then(([{ code, signal }]) => status = { code, signal });
  const awaiting = (what) => () => `${what}. Output:\n${lines.join("\n")}\n${stderr}`;
  return {
    /** Waits for a line of stdout that matches and comes after the last one found. */
    line: (pattern) =>
      eventually(() => {
        while (unread < lines.length) if (pattern.test(lines[unread++])) return lines[unread - 1];
        if (status) throw new Error(awaiting(`It ended without printing ${pattern}`)());
      }, awaiting(pattern)),
    /** Waits for the end, and gives `{ code, signal, stdout, stderr }`. */
    async exit() {
      await eventually(() => status, awaiting(`${command} to end`));
      return { ...status, stdout: lines.join("\n"), stderr };
    },
    /** What it has written there so far. */
    stderr: () => stderr,
    kill: (signal) => child.kill(signal),
    async [Symbol.asyncDispose]() {
      if (!status) child.kill();
      await closed;
    },
  };
}

/**
 * `await using screen = await startXvfb()` gives a 1024 × 768 screen with no window manager, on
 * which windows open in the middle.
 */
export async function startXvfb() {
  const folder = tempFolder();
  const flags = "-displayfd 1 -screen 0 1024x768x24 -nolisten tcp -noreset -fbdir".split(" ");
  const server = startProgram("Xvfb", [...flags, folder.path]);
  const env = {
    DISPLAY: `:${await server.line(/^\d+$/)}`,
    SDL_VIDEODRIVER: "x11",
    XDG_RUNTIME_DIR: folder.path,
  };

  /** Runs xdotool, whose commands can be chained, and gives what it prints. */
  async function xdotool(...args) {
    await using program = startProgram("xdotool", args.map(String), env);
    const { code, stdout, stderr } = await program.exit();
    if (code !== 0) throw new Error(`xdotool ${args.join(" ")} failed: ${stderr}`);
    return stdout;
  }

  return {
    env,
    xdotool,
    /** Starts Deno on this screen; see `startProgram`. */
    deno: (args, moreEnv) => startProgram(Deno.execPath(), args, { ...env, ...moreEnv }),
    /** Waits for a window whose title matches, gives it the keys and the mouse, and returns its id. */
    async focus(title) {
      const id = await xdotool("search", "--sync", "--onlyvisible", "--name", title);
      await xdotool("windowfocus", "--sync", id, "mousemove", "--window", id, 50, 50);
      return id;
    },
    /** The screen as it is now: a function from `x, y` to `[red, green, blue]`. */
    capture() {
      // An XWD file: a big-endian header, a colour map of 12 bytes an entry, then rows of BGRX.
      const bytes = Deno.readFileSync(`${folder.path}/Xvfb_screen0`);
      const header = new DataView(bytes.buffer);
      const start = header.getUint32(0) + 12 * header.getUint32(76);
      return (x, y) => {
        const at = start + y * header.getUint32(48) + 4 * x;
        return [bytes[at + 2], bytes[at + 1], bytes[at]];
      };
    },
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      folder[Symbol.dispose]();
    },
  };
}
