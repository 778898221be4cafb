// The texts that the HUD shows.

import { formatId } from "../../base/ids.ts";
import { frameAt, type Vec3 } from "../../space/frame.ts";
import {
  BLOCK_SIZE,
  blockX,
  blockY,
  cellId,
  formatLandblock,
  landblockUnder,
} from "../../space/landblocks.ts";
import { formatCoordinates, outdoorPosition, placeAt } from "../../space/places.ts";
import { formatClock, minuteOf } from "../../sky/clock.ts";
import type { HudRow, HudState } from "./hud_state.ts";
import type { Whereabouts } from "./panels.ts";

const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** A heading in radians as whole degrees, from 0 to 359. */
export function degreesOf(heading: number): number {
  return (Math.round(heading * 180 / Math.PI) % 360 + 360) % 360;
}

/** A /loc without its rotation, to a tenth of a metre. `--at` takes it as it is. */
function shortLoc(landblock: number, cell: number | undefined, { x, y, z }: Vec3): string {
  const id = cell === undefined
    ? outdoorPosition(landblock, frameAt(x, y, z)).cellId
    : cellId(landblock, cell);
  const tenths = (metres: number): string => (Math.round(10 * metres) / 10).toFixed(1);
  return `${formatId(id)} [${tenths(x)} ${tenths(y)} ${tenths(z)}]`;
}

export function whereaboutsOf(state: HudState): Whereabouts {
  const { eye, cellId, dungeon, timeOfDay } = state;
  const landblock = cellId === undefined
    ? dungeon?.landblock ?? landblockUnder(eye[0], eye[1])
    : cellId >>> 16;
  const x = eye[0] - BLOCK_SIZE * blockX(landblock);
  const y = eye[1] - BLOCK_SIZE * blockY(landblock);
  const degrees = degreesOf(state.heading);
  const coordinates = placeAt(eye[0], eye[1]) ? formatCoordinates(eye[0], eye[1]) : "Off the map";
  return {
    title: dungeon ? `Dungeon ${formatLandblock(dungeon.landblock).slice(2)}` : coordinates,
    heading: `${COMPASS[Math.round(degrees / 45) % COMPASS.length]} ${degrees}°`,
    loc: shortLoc(landblock, cellId && cellId & 0xFFFF, { x, y, z: eye[2] }),
    cameraMode: `${state.cameraMode} camera`,
    time: timeOfDay === undefined ? "" : formatClock(minuteOf(timeOfDay)),
  };
}

export function pickedRows({ placement }: NonNullable<HudState["picked"]>): HudRow[] {
  const { kind, sourceId, landblock, cell, frame, weenie } = placement;
  const { cellId: to, frame: end } = weenie?.destination ?? {};
  const named: HudRow[] = weenie
    ? [["name", weenie.name], ["wcid", `${weenie.wcid}`], ["guid", formatId(weenie.guid)]]
    : [["kind", kind]];
  return [
    ...named,
    ["source", formatId(sourceId)],
    ["/loc", shortLoc(landblock, cell, frame.origin)],
    ...to ? [["leads to", shortLoc(to >>> 16, to & 0xFFFF, end!.origin)] as const] : [],
  ];
}
