// Addresses, Go to, keys and touch in the world view.

import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { decode } from "fast-png";
import { openDats, parsePlace, Scene } from "../../mod.ts";
import { expectedWorld, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { eventually } from "../support/xvfb.js";
import {
  downloadBy,
  hasLoaded,
  membersOf,
  placeOf,
  served,
  showing,
  SMALL,
  withPage,
} from "./browser.js";

const test = await needing("browser", "gpu");

const NEAR = "radius=0&far=1";

const canvasOf = (page) => page.getByRole("application", { name: "The world" });
const placeBox = (page) => page.getByLabel("Place", { exact: true });

async function goTo(page, text) {
  await placeBox(page).fill(text);
  await placeBox(page).press("Enter");
}

async function inWorld(hash, use, options) {
  await using server = await served(WORLD);
  await withPage({ gpu: true, viewport: SMALL, ...options }, async (page) => {
    await page.goto(`${server.url}#world?${hash}`);
    await page.locator(".world[aria-busy=false] fieldset:enabled").waitFor();
    await use(page);
  });
}

/** The share of two screenshots' bytes that clearly differ. */
const shareUnlike = (a, b) =>
  a.data.filter((value, at) => Math.abs(value - b.data[at]) > 24).length / a.data.length;

test("an address, and Back, bring back the view, what it circles and what is loaded", () =>
  inWorld(`at=42.1N,+33.6E&${NEAR}&hide=sky+fog`, async (page) => {
    const picture = async () => decode((await downloadBy(page, "Screenshot")).bytes);
    let notches = 0;
    for (const more of [5, 17]) {
      await canvasOf(page).dispatchEvent("wheel", { deltaY: 100 * more });
      const distance = 150 / 0.9 ** (notches += more);
      await page.waitForURL(() => Math.abs(membersOf(page).get("orbit") - distance) < 0.01);
      const [address, before] = [page.url(), await picture()];
      assert(new Set(before.data).size > 16, "the village is in the picture");

      await goTo(page, "01D9");
      await page.waitForURL(/at=01D9/);
      await page.goBack();
      await page.waitForURL(address);
      await hasLoaded(page);
      assert(shareUnlike(before, await picture()) < 0.003, `Back, after ${notches} notches`);
      await page.reload();
      await hasLoaded(page);
      assert(shareUnlike(before, await picture()) < 0.003, `afresh, after ${notches} notches`);
      assertEquals(page.url(), address);
    }
    // Wheeling in again leads to the point that was first gone to.
    await canvasOf(page).dispatchEvent("wheel", { deltaY: -6600 });
    await page.waitForURL(() => membersOf(page).get("orbit") < 2);
    const [{ landblock, point }, town] = [placeOf(page), parsePlace("42.1N, 33.6E")];
    assertEquals(landblock, town.landblock);
    assert(Math.hypot(point.x - town.point.x, point.y - town.point.y) < 2, page.url());
  }));

test("each bad value in an address is named and ignored, and the good ones hold", () =>
  inWorld("at=Atlantis&time=banana&radius=0&far=-1&hide=sky+trees", async (page) => {
    const text = await page.getByRole("alert").textContent();
    for (const bad of ["at=Atlantis", "time=banana", "far=-1", "hide=trees"]) {
      assertStringIncludes(text, `“${bad}” was ignored`);
    }
    await page.waitForURL(/#world\?at=0x[^&]+&orbit=150&radius=0&hide=sky$/);
  }));

test("Go to marks its place, and one that fails keeps the focus and the history as they were", () =>
  inWorld(NEAR, async (page) => {
    const steps = await page.evaluate("history.length"), address = page.url();
    const failures = {
      "cafe": "No town is called “cafe”, and these dats have no land at landblock 0xCAFE.",
      "10S, 10W": "These dats have no land at 10.0S, 10.0W.",
      "01D90999": "These dats have no cell 0x01D90999.",
    };
    for (const [text, message] of Object.entries(failures)) {
      await goTo(page, text);
      await page.getByRole("alert").getByText(message, { exact: true }).waitFor();
      assertEquals(await page.evaluate("document.activeElement.ariaLabel"), "Place");
    }
    assertEquals([await page.evaluate("history.length"), page.url()], [steps, address]);

    await goTo(page, "“42.1N, 33.6E”.");
    const pin = page.locator(".pin", { hasText: "42.1N, 33.6E" });
    await pin.waitFor();
    const [tip, whole] = [await pin.boundingBox(), await canvasOf(page).boundingBox()];
    assertAlmostEquals(tip.x + tip.width / 2, whole.x + whole.width / 2, 1);
    assertAlmostEquals(tip.y + tip.height, whole.y + whole.height / 2, 1);
    assertEquals(await page.evaluate("history.length"), steps + 1);
    assertEquals(await page.getByRole("alert").count(), 0);
  }));

test("the viewer's keys work after any control, and a quick click on Fly flies", () =>
  inWorld(NEAR, async (page) => {
    const flying = (pressed) => page.getByRole("button", { name: "Fly", pressed }).waitFor();
    await page.getByRole("slider", { name: "Time of day" }).press("Home");
    await page.keyboard.press("]");
    await page.waitForURL(/time=00%3A15/);
    await page.getByRole("button", { name: "Keys" }).click();
    await page.keyboard.press("Escape");
    await page.keyboard.press("g");
    await page.waitForURL(/show=wireframe/);
    await page.getByRole("link", { name: "Records" }).click();
    await page.getByRole("link", { name: "World" }).click();
    await canvasOf(page).waitFor();
    await page.keyboard.press("h");
    await page.waitForURL(/hide=hud/);
    await page.getByRole("checkbox", { name: "Fog" }).focus();
    await page.keyboard.press("f");
    await flying(true);
    await page.keyboard.press("Escape");
    await flying(false);

    // The canvas loses the focus and the click comes, all between two frames.
    await page.getByRole("button", { name: "Fly" }).evaluate((
      button,
    ) => (button.focus(), button.click()));
    await page.keyboard.down("Space");
    await page.waitForURL(() => placeOf(page)?.point.z > 130);
    await flying(true);
  }));

test("dungeons are listed, a drag stays in the room, the map is the plan, and there is a way back", () =>
  inWorld(NEAR, async (page) => {
    await page.getByRole("button", { name: "Dungeons" }).click();
    await page.locator(".thumbnail.LandBlockInfo").waitFor();
    assertEquals(await page.getByRole("option").allTextContents(), ["0x01D912 cells"]);
    await page.getByRole("option").click();
    await page.waitForURL(/at=0x01D9&/);
    await hasLoaded(page);

    await canvasOf(page).hover({ position: { x: 200, y: 20 } });
    await page.mouse.down();
    await canvasOf(page).hover({ position: { x: 200, y: 300 } });
    await page.mouse.up();
    await page.waitForURL(/orbit=2/);
    const wayBack = page.getByRole("button", { name: "Back into the dungeon" });
    assertEquals(await wayBack.count(), 0);
    await page.keyboard.press("f");
    await page.keyboard.down("Space");
    await wayBack.waitFor();
    await page.keyboard.up("Space");
    await page.keyboard.press("Escape");
    await page.reload();
    await wayBack.click();
    await page.waitForURL(/at=0x01D90100&/);
    await wayBack.waitFor({ state: "hidden" });

    await page.keyboard.press("m");
    const plan = page.getByRole("application", { name: "The floor plan" });
    await page.getByRole("dialog", { name: "Dungeon 0x01D9" }).getByRole("status").getByText(/./)
      .waitFor();
    // The arrow is the only thing in the page's gold, and a click on it leads to the room of the eye.
    const position = await plan.evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const at = new Uint32Array(data.buffer).indexOf(0xFF5FB4E3);
      return { x: at % canvas.width, y: Math.floor(at / canvas.width) };
    });
    await plan.hover({ position });
    await page.getByText("Cell 0x01D90100").last().waitFor();
    await plan.click({ position: { x: position.x, y: position.y + 50 } });
    await page.waitForURL(/at=0x01D9010[1-9AB]&/);
  }));

test("in the page too, a drag stops under the ceiling and over the ground", () =>
  inWorld(`at=0x01D90100+60+-10+5+0+0+0+1&${NEAR}`, async (page) => {
    for (let press = 0; press < 10; press++) await canvasOf(page).press("ArrowDown");
    await page.waitForURL(() => Math.abs(placeOf(page).orientation.y) > 0.47);
    assertAlmostEquals(placeOf(page).point.z, 5.7, 0.01);

    // Looking level, at a point 330 m to the north. Twelve presses lead into the mountain.
    await page.evaluate(
      (hash) => location.hash = hash,
      `#world?at=0xAAB30001+0+170+120+1+0+0+0&orbit=330&${NEAR}`,
    );
    await hasLoaded(page);
    for (let press = 0; press < 12; press++) await canvasOf(page).press("ArrowLeft");
    await page.waitForURL(() =>
      placeOf(page).landblock >> 8 === 0xAB && placeOf(page).point.z > 125
    );
  }));

test("what is picked turns gold, and “Placed by” opens the entry that places it", () =>
  inWorld(`at=0xA9B4000B+40.75+69+66.4+0+0+0+1&${NEAR}&hide=hud`, async (page) => {
    const redness = async () => {
      const { data, width, height, channels } = decode(await canvasOf(page).screenshot());
      const at = channels * (width * (height >> 1) + (width >> 1));
      return data[at] / data[at + 1];
    };
    const placedBy = async (title) => {
      await page.getByRole("region", { name: "Inspect" }).getByRole("link").nth(1).click();
      await showing(page, title);
      return await page.locator(".sought").locator("..").innerText();
    };
    assert(await redness() < 0.6, "the board is green");
    await canvasOf(page).click();
    await page.getByRole("link", { name: "0x0100000C" }).waitFor();
    assert(await redness() > 0.7, "the board is gold");
    assertStringIncludes(await placedBy("LandBlockInfo 0xA9B4FFFE"), "0x0100000C");
    const { index } = expectedWorld("objects").objects
      .find(({ id, landblock }) => id === "0x0100000C" && /A9B4/.test(landblock));
    assertEquals(membersOf(page).get("field"), `objects[${index}]`);
  }));

test("every object of ACE's village and dungeon is traced to its own entry", async () => {
  const { placerOf } = await import("../../src/explorer/world/inspector.ts");
  const { openViewer } = await import("../viewer/looking.js");
  using dats = openDats(WORLD);
  const LISTS = { stab: "objects", building: "buildings", indoor: "staticObjects" };
  const found = [];
  for (const at of ["A9B4", "01D9"]) {
    using viewer = await openViewer({ at });
    await viewer.loaded();
    for (const entity of viewer.listEntities()) {
      const { id, field } = placerOf(entity);
      if (entity.kind === "scenery") {
        assertEquals(dats.get(Scene, id).objects[/\d+/.exec(field)[0]].objectId, entity.sourceId);
      } else if (entity.kind !== "cell") found.push(`${id >>> 16} ${field} ${entity.sourceId}`);
    }
  }
  const wanted = expectedWorld("objects").objects.filter(({ landblock }) =>
    /A9B4|01D9/.test(landblock)
  )
    .map(({ landblock, kind, index, id }) =>
      `${Number(landblock)} ${LISTS[kind]}[${index}] ${Number(id)}`
    );
  assertEquals(found.sort(), wanted.sort());
});

test("on a phone one can zoom, move, fly, pinch the map and leave a record", () =>
  inWorld(NEAR, async (page) => {
    const screen = await page.context().newCDPSession(page);
    /** Each finger goes from its first point to its second. */
    async function swipe(...fingers) {
      for (const [type, share] of [["touchStart", 0], ["touchMove", 0.5], ["touchMove", 1]]) {
        const touchPoints = fingers.map(([x, y, toX, toY], id) => (
          { id, x: x + share * (toX - x), y: y + share * (toY - y) }
        ));
        await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    assertEquals(await page.getByRole("button", { name: "Keys" }).count(), 0);
    // The HUD's help is for keys only once one has been pressed.
    const box = await canvasOf(page).boundingBox();
    const clip = { x: box.width - 100, y: box.y + box.height - 50, width: 90, height: 40 };
    const help = async () => decode(await page.screenshot({ clip }));
    const forFingers = await help();
    await canvasOf(page).press("Shift");
    await eventually(
      async () => shareUnlike(forFingers, await help()) > 0.05,
      () => "help for keys",
    );

    await swipe([145, 300, 95, 300], [245, 300, 295, 300]);
    await page.waitForURL(/orbit=75&/);
    const before = placeOf(page);
    await swipe([150, 200, 150, 300], [250, 200, 250, 300]);
    await page.waitForURL(() => placeOf(page).point.y > before.point.y + 12);
    assertEquals(placeOf(page).orientation, before.orientation);
    assertEquals(await page.getByText("There is no object there").count(), 0, "a pinch is no tap");

    const fly = page.getByRole("button", { name: "Fly" });
    await fly.tap();
    await page.waitForURL(/orbit=20&/);
    await swipe([200, 300, 260, 300]);
    await page.waitForURL(() => placeOf(page).orientation.z !== before.orientation.z);
    assertEquals(await fly.getAttribute("aria-pressed"), "true");
    await fly.tap();
    assertEquals(await fly.getAttribute("aria-pressed"), "false");

    await page.getByRole("button", { name: "Map" }).tap();
    const { x, y, width, height } = await page.getByRole("application", { name: "The map" })
      .boundingBox();
    const [middle, level] = [x + width / 2, y + height / 2];
    await swipe([middle - 40, level, middle - 120, level], [
      middle + 40,
      level,
      middle + 120,
      level,
    ]);
    // On a busy machine a tap can last so long that the browser takes it for a long press.
    await eventually(async () => {
      await page.touchscreen.tap(middle, level);
      return await page.waitForURL(/at=[\d.]+N/, { timeout: 5000 }).then(() => true, () => false);
    }, () => "the place that was tapped");
    assertEquals(placeOf(page).landblock, 0xA9B4, "the village is still in the middle");

    await page.evaluate(() => location.hash = "#records?id=0x0A000001");
    await page.getByRole("link", { name: "To the list" }).tap();
    await page.getByRole("listbox", { name: "Wave" }).waitFor();
    assertEquals(await page.evaluate("document.documentElement.scrollWidth"), 390);
  }, { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true }));
