// Tests that need more than memory say so here, and are skipped with the reason where it is
// lacking. With ACDAT_REQUIRE_ALL set, as in CI, they fail instead.

const granted = (name) => Deno.permissions.querySync({ name }).state === "granted";

const permission = (name) => () =>
  granted(name) ? undefined : `needs --allow-${name}; run \`deno task test\``;

/** The path of a program on PATH, or undefined. */
export function findProgram(name) {
  const isFile = (path) => {
    try {
      return Deno.statSync(path).isFile;
    } catch {
      return false;
    }
  };
  return (Deno.env.get("PATH") ?? "").split(":").map((dir) => `${dir}/${name}`).find(isFile);
}

const programs = (...names) => () => {
  const absent = names.filter((name) => !findProgram(name));
  return absent.length > 0 ? `needs ${absent.join(" and ")} on PATH` : undefined;
};

let hasAdapter;
async function gpu() {
  hasAdapter ??= Boolean(await navigator.gpu?.requestAdapter());
  return hasAdapter ? undefined : "needs a WebGPU adapter; `./run test` installs one";
}

/** Without a Vulkan driver, Deno draws with OpenGL. */
function openGl() {
  try {
    Deno.statSync("/usr/share/glvnd/egl_vendor.d/50_mesa.json");
  } catch {
    return "needs Mesa's OpenGL: libegl1 and libgl1-mesa-dri";
  }
}

const subprocess = ["read", "write", "env", "run"].map(permission);

const CHECKS = {
  read: [permission("read")],
  write: [permission("read"), permission("write")],
  run: subprocess,
  gpu: [gpu],
  opengl: [...subprocess, openGl],
  net: [permission("net")],
  packaging: [...subprocess, programs("git", "npm")],
  window: [...subprocess, gpu, programs("Xvfb", "xdotool")],
  engines: [...subprocess, permission("net"), programs("Xvfb", "WebKitWebDriver", "firefox-esr")],
  browser: [...subprocess, permission("net"), permission("sys"), programs("chromium")],
};

async function firstLack(needs) {
  for (const check of needs.flatMap((need) => CHECKS[need])) {
    const lack = await check();
    if (lack) return lack;
  }
}

/** `const test = await needing("read", "gpu")` gives a `Deno.test` for tests with those needs. */
export async function needing(...needs) {
  const lack = await firstLack(needs);
  if (!lack) return (name, fn) => Deno.test(name, fn);
  const required = granted("env") && Deno.env.get("ACDAT_REQUIRE_ALL");
  return (name) =>
    Deno.test({
      name: required ? name : `${name} (skipped: ${lack})`,
      ignore: !required,
      fn() {
        throw new Error(`This test must run here, but it ${lack}`);
      },
    });
}

/** A new folder that is removed at the end of the `using` block. */
export function tempFolder() {
  const path = Deno.makeTempDirSync({ prefix: "acdat-test-" });
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}
