import { repoPath, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { eventually, startXvfb } from "../support/xvfb.js";

const test = await needing("window");

test("G switches the wireframe on and off in the real window", async () => {
  await using screen = await startXvfb();
  await using _program = screen.deno([
    ...["run", "--quiet", "--allow-all", "--unstable-webgpu", repoPath("cli.ts"), "view", WORLD],
    ...["--model", "0x0100000B", "--size", "320x240"],
  ]);
  await screen.xdotool("windowmove", "--sync", await screen.focus("acdat - .* - orbit$"), 0, 0);
  function shows(isHue) {
    const at = screen.capture();
    return Array.from({ length: 120 }, (_, x) => at(100 + x, 120)).some(isHue);
  }
  const isOrange = ([red, green, blue]) => red > 1.4 * green && green > 2.5 * blue;
  const isLine = ([red, green, blue]) => green > 160 && blue > 110 && green > red + 30;

  await screen.xdotool("key", "h");
  await eventually(() => shows(isOrange) && !shows(isLine), () => "the plain block");
  await screen.xdotool("key", "g");
  await eventually(() => shows(isLine), () => "its edges");
  await screen.xdotool("key", "g");
  await eventually(() => !shows(isLine), () => "the plain block again");
});
