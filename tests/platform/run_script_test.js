// Runs ./run on a PATH of stand-ins that only record how they were called.

import { assertEquals, assertStringIncludes } from "@std/assert";
import { repoPath } from "../support/fixtures.js";
import { findProgram, needing, tempFolder } from "../support/test.js";

const test = await needing("run");

const CONFIG = repoPath("deno.json");
const BOTH = "mesa-vulkan-drivers libsdl2-2.0-0";
const INSTALL = "install -qq --no-install-recommends";

/** With `typed`, it runs on a terminal where that is the answer. The machine is a bare Debian. */
function run(args, { programs = ["deno", "npx", "sudo", "apt-get"], ...machine } = {}) {
  const { uid = 0, equipped = false, typed, exits = {} } = machine;
  using folder = tempFolder();
  const home = Deno.realPathSync(folder.path);
  const stub = (name, body) =>
    Deno.writeTextFileSync(`${home}/${name}`, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  for (const name of ["dirname", "grep", "env"]) stub(name, `exec ${findProgram(name)} "$@"`);
  for (const name of programs) {
    stub(
      name,
      `echo "${name} $*" >>calls; printf '%s|' "$INIT_CWD" "$@"; exit ${exits[name] ?? 0}`,
    );
  }
  stub("id", `echo ${uid}`);
  stub("dpkg-query", equipped ? "echo install ok installed" : "exit 1");
  Deno.mkdirSync(`${home}/vulkan/icd.d`, { recursive: true });
  if (equipped) Deno.writeTextFileSync(`${home}/vulkan/icd.d/nvidia_icd.json`, "");
  Deno.writeTextFileSync(`${home}/calls`, "");

  const env = { PATH: home, XDG_CONFIG_DIRS: home, XDG_DATA_DIRS: home, INIT_CWD: "/stale" };
  const [command, ...rest] = typed === undefined ? [repoPath("run"), ...args] : [
    ...["/bin/sh", "-c", `echo "$1" | "$2" -qec "'$3' $4" /dev/null`, "sh"],
    ...[typed, findProgram("script"), repoPath("run"), args.join(" ")],
  ];
  const output = new Deno.Command(command, { args: rest, cwd: home, env, clearEnv: true })
    .outputSync();
  const [stdout, stderr] = [output.stdout, output.stderr]
    .map((bytes) => new TextDecoder().decode(bytes).replaceAll(home, "HOME"));
  const calls = Deno.readTextFileSync(`${home}/calls`).split("\n").slice(0, -1);
  return { code: output.code, stdout, stderr, calls };
}

const task = (args) => `deno task --config ${CONFIG} ${args}`;

test("./run hands Deno the arguments and the user's folder, and returns its status", () => {
  const { code, stdout } = run(["acdat", "ls", "Asheron's Call", "*"], { exits: { deno: 2 } });
  assertEquals([code, stdout], [2, `HOME|task|--config|${CONFIG}|acdat|ls|Asheron's Call|*|`]);
});

test("./run falls back to npx, and says what to install if that is missing too", () => {
  const { calls } = run(["check"], { programs: ["npx"] });
  assertEquals(calls, [`npx -y deno@2.9.6 task --config ${CONFIG} check`]);
  const { code, stderr } = run(["check"], { programs: [] });
  assertEquals(code, 1);
  assertStringIncludes(stderr, "install Deno");
});

test("./run installs only what the task needs and the machine lacks", () => {
  const needs = {
    "view": BOTH,
    "test": BOTH,
    "acdat view dats": BOTH,
    "view --screenshot a.png": "mesa-vulkan-drivers",
  };
  for (const [args, packages] of Object.entries(needs)) {
    const { calls, stderr } = run(args.split(" "));
    assertEquals(calls, ["apt-get update -qq", `apt-get ${INSTALL} ${packages}`, task(args)]);
    assertStringIncludes(stderr, `installing ${packages}`);
  }
  for (const args of ["check", "acdat info", "view --help"]) {
    assertEquals(run(args.split(" ")).calls, [task(args)]);
  }
  assertEquals(run(["view"], { equipped: true }).calls, [task("view")]);
  assertEquals(run(["view"], { programs: ["deno"] }).calls, [task("view")]);
});

test("./run goes on and gives the command if it cannot ask, or the install fails", () => {
  assertEquals(run(["view"], { uid: 1000 }).calls, [task("view")]);
  for (const machine of [{ uid: 1000 }, { exits: { "apt-get": 100 } }]) {
    const { code, stderr, calls } = run(["view"], machine);
    assertEquals([code, calls.at(-1)], [0, task("view")]);
    assertStringIncludes(stderr, `sudo apt-get install ${BOTH}`);
  }
});

test("./run asks on a terminal before it uses sudo", () => {
  const { stdout, calls } = run(["view"], { uid: 1000, typed: "y" });
  assertStringIncludes(stdout, `install ${BOTH} with sudo?`);
  assertEquals(calls[1], `sudo env DEBIAN_FRONTEND=noninteractive apt-get ${INSTALL} ${BOTH}`);
  assertEquals(run(["view"], { uid: 1000, typed: "n" }).calls, [task("view")]);
});
