import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { repoPath } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { eventually, startXvfb } from "../support/xvfb.js";

const test = await needing("window");

const PROGRAM = repoPath("tests/platform/programs/window.js");
const RUN = ["run", "--no-prompt", "--allow-ffi", "--unstable-webgpu", PROGRAM];
/** The program's 0.2, 0.4, 0.8. An sRGB target would show it much lighter. */
const BLUE = [51, 102, 204];

const shows = (screen, x, y, colour) =>
  eventually(() => `${screen.capture()(x, y)}` === `${colour}`, () => `${colour} at ${x}, ${y}`);

test("a window reports keys, buttons, drags, the wheel and the loss of focus", async () => {
  await using screen = await startXvfb();
  await using program = screen.deno(RUN);
  const id = await screen.focus("probe");
  const expect = async (commands, ...lines) => {
    await screen.xdotool(...commands.split(" "));
    for (const line of lines) await program.line(new RegExp(`^${line}$`));
  };
  await shows(screen, 512, 384, BLUE);

  await expect("keydown w", "keyDown KeyW false", "keyDown KeyW true");
  await expect("keyup w", "keyUp KeyW false");
  const keys = {
    ...{ z: "KeyZ", 0: "Digit0", space: "Space", bracketright: "BracketRight", slash: "Slash" },
    ...{ F12: "F12", Next: "PageDown", Up: "ArrowUp", KP_Add: "NumpadAdd" },
    ...{ Control_L: "ControlLeft", Shift_R: "ShiftRight" },
  };
  const presses = Object.values(keys).map((code) => `keyDown ${code} false`);
  await expect(`key ${Object.keys(keys).join(" ")}`, ...presses);

  await expect("mousemove_relative 10 20", "mouseMove 60 70 10 20 false");
  await expect("mousedown 1", "buttonDown left 60 70");
  await expect("mousemove_relative -- 5 -8", "mouseMove 65 62 5 -8 true");
  await expect("mouseup 1 click 3", "buttonUp left 65 62", "buttonDown right 65 62");
  await expect("click 4 click 5", "wheel 1", "wheel -1");

  await expect("key t", "keyDown KeyT false");
  assertEquals(await screen.xdotool("getwindowname", id), "Dereth é");
  // Further than the screen is wide.
  await expect("key c", "keyDown KeyC false");
  await expect("mousemove_relative 1500 0", "mouseMove \\d+ \\d+ 1500 0 false");

  await expect(`windowunmap ${id}`, "focusLost");
});

test("a window goes on drawing after a resize, a spell minimised and a lost surface", async () => {
  await using screen = await startXvfb();
  await using program = screen.deno(RUN);
  const id = await screen.focus("probe");
  await screen.xdotool("windowmove", id, 0, 0, "windowsize", id, 700, 500);
  await program.line(/^resize 700 500$/);
  await shows(screen, 699, 499, BLUE);
  assertEquals(screen.capture()(700, 499), [0, 0, 0]);

  await screen.xdotool("windowunmap", id);
  await program.line(/^resize 0 0$/);
  await program.line(/^skipped$/);
  await screen.xdotool("windowmap", id);
  await program.line(/^resize 700 500$/);
  await shows(screen, 699, 499, BLUE);

  await screen.focus("probe");
  await screen.xdotool("key", "l");
  await program.line(/^skipped$/);
  await screen.xdotool("windowsize", id, 800, 600);
  await shows(screen, 799, 599, BLUE);
  await screen.xdotool("key", "Escape");
  const { code, stderr } = await program.exit();
  assertEquals({ code, stderr }, { code: 0, stderr: "" });
});

test("a program with a window does not crash, however it ends", async () => {
  await using screen = await startXvfb();
  const endings = { natural: 0, dispose: 0, exit: 0, throw: 1, interrupt: "SIGINT" };
  for (const [ending, expected] of Object.entries(endings)) {
    await using program = screen.deno([...RUN, ending]);
    await screen.focus("probe");
    await shows(screen, 512, 384, BLUE);
    if (ending === "interrupt") program.kill("SIGINT");
    else await screen.xdotool("key", "Escape");
    const { code, signal } = await program.exit();
    assertEquals(signal ?? code, expected, ending);
  }
});

/** The message of the `PlatformError`, after which the program must end in good order. */
async function refusal(args, env) {
  await using screen = await startXvfb();
  await using program = screen.deno(args, env);
  const { code, stdout, stderr } = await program.exit();
  assertEquals(code, 0, stderr);
  assertMatch(stdout, /^Cannot open a window: /);
  return stdout;
}

test("opening names the flag that is missing", async () => {
  for (const flag of ["--allow-ffi", "--unstable-webgpu"]) {
    assertStringIncludes(await refusal(RUN.filter((arg) => arg !== flag)), flag);
  }
});

test("opening says when there is no display, whether or not SDL starts", async () => {
  for (const SDL_VIDEODRIVER of ["x11", "offscreen"]) {
    assertStringIncludes(await refusal(RUN, { DISPLAY: "", SDL_VIDEODRIVER }), "no display");
  }
});

test("opening says how to install SDL2 when it does not load", async () => {
  using folder = tempFolder();
  Deno.writeTextFileSync(`${folder.path}/libSDL2-2.0.so.0`, "");
  const message = await refusal(RUN, { LD_LIBRARY_PATH: folder.path });
  assertStringIncludes(message, "apt-get install libsdl2-2.0-0");
});

test("opening asks for a Vulkan driver when Deno has fallen back to OpenGL", async (t) => {
  const env = { DENO_WEBGPU_BACKEND: "gl" };
  const args = ["eval", "Deno.exit(await navigator.gpu.requestAdapter() ? 0 : 1)"];
  const { success } = await new Deno.Command(Deno.execPath(), { args, env }).output();
  await t.step({
    name: "needs an OpenGL driver",
    ignore: !success && !Deno.env.get("ACDAT_REQUIRE_ALL"),
    fn: async () => assertStringIncludes(await refusal(RUN, env), "install mesa-vulkan-drivers"),
  });
});
