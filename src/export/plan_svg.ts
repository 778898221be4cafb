import { ignore } from "../base/errors.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Point } from "../space/frame.ts";
import type { FloorPlan } from "./floor_plan.ts";
import type { MapMark } from "./map_marks.ts";
import { cssColor, INK, MARK_KINDS, MARK_STYLES, type MarkKind } from "../landblock/mark_kinds.ts";
import { cornersOf, MARK_RADIUS } from "./mark_painter.ts";
import { floorColor, type FloorPlanOptions, readPlan } from "./plan.ts";
import { type Level, levelsOf } from "./plan_levels.ts";

/** A floor plan as SVG. Its `height` includes the legend, which is under the plan. */
export interface FloorPlanSvg extends Omit<FloorPlan, "pixels"> {
  /** The text of the file. */
  svg: string;
  /** The height of each level, from the lowest. */
  levels: number[];
}

/** In metres, unless that is less than a pixel. */
const WALL_WIDTH = 0.12;

/** By default, so that its text can be read. */
const LEAST_SIZE = 900;

/** Doors and creatures are too many to name on the plan. Every mark has its name as a tooltip. */
const LABELLED: readonly MarkKind[] = ["portals", "lifestones", "vendors"];

/** The legend's text is this share of the plan's width, and its entries stand so many to a row. */
const [TEXT_SHARE, ENTRIES_IN_ROW] = [1 / 56, 6];

/** Opened as `plan.svg#level-2`, it dims the other levels. */
const STYLE = "svg:has(.level:target) .level:not(:target){opacity:.12;pointer-events:none}";

const number = (value: number): string => String(Number(value.toFixed(2)) || 0);

/** XML cannot hold most control characters at all. */
const escaped = (text: string): string =>
  text.toWellFormed().replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ").replace(
    /[<>&"']/g,
    (sign) => `&#${sign.charCodeAt(0)};`,
  );

function element(
  name: string,
  attributes: Record<string, string | number>,
  ...inner: string[]
): string {
  const list = Object.entries(attributes)
    .map(([key, value]) =>
      ` ${key}="${typeof value === "number" ? number(value) : escaped(value)}"`
    ).join("");
  return inner.length > 0 ? `<${name}${list}>${inner.join("")}</${name}>` : `<${name}${list}/>`;
}

const onLines = (items: string[]): string =>
  `\n${items.filter(Boolean).map((item) => `${item}\n`).join("")}`;

/** SVG's y runs down, so it is the game's negated. */
function path(shapes: Point[][], attributes: Record<string, string | number>): string {
  const d = new Set(
    shapes.map((points) =>
      `M${points.map(([x, y]) => `${number(x)} ${number(-y)}`).join(" ")}${
        points.length > 2 ? "z" : ""
      }`
    ),
  );
  return d.size > 0 ? element("path", { ...attributes, d: [...d].join("") }) : "";
}

function polygon(corners: number[], color: number, lineWidth: number, ...inner: string[]): string {
  const paint = { fill: cssColor(color), stroke: cssColor(INK), "stroke-width": lineWidth };
  return element("polygon", { points: corners.map(number).join(" "), ...paint }, ...inner);
}

/** Drawn twice, since not every program paints a stroke under its text. */
function label(text: string, x: number, y: number, size: number, anchor: string): string {
  const place = { x, y, "font-size": size, "text-anchor": anchor };
  return element("text", {
    ...place,
    stroke: "#fff",
    "stroke-width": size / 4,
    "aria-hidden": "true",
  }, escaped(text)) +
    element("text", { ...place, fill: cssColor(INK) }, escaped(text));
}

function markGroups(marks: MapMark[], textSize: number): string[] {
  const radius = Math.max(MARK_RADIUS, textSize / 3);
  return Array.from(
    Map.groupBy(marks, ({ kind }) => kind),
    ([kind, marks]) =>
      element(
        "g",
        { class: kind },
        onLines(marks.map((mark) => {
          const { name, x, y } = mark, corners = cornersOf(mark, x, -y, radius);
          return polygon(
            corners,
            MARK_STYLES[kind].color,
            radius / 8,
            element("title", {}, escaped(name)),
          ) +
            (LABELLED.includes(kind)
              ? label(name, x, -y + radius + textSize, textSize, "middle")
              : "");
        })),
      ),
  );
}

const nameOf = ({ z }: Level): string => `${number(z)} m`;

function layer(
  level: Level,
  index: number,
  color: number,
  textSize: number,
  lineWidth: number,
): string {
  const ink = { fill: "none", stroke: cssColor(INK) };
  const filled = (rgb: number): Record<string, string | number> => ({
    fill: cssColor(rgb),
    stroke: cssColor(rgb),
    "stroke-width": lineWidth / 3,
  });
  // Three quarters as bright.
  const rampColor = color - (color >> 2 & 0x3F3F3F);
  return element(
    "g",
    {
      id: `level-${index + 1}`,
      class: "level",
      "inkscape:groupmode": "layer",
      "inkscape:label": nameOf(level),
    },
    onLines([
      // Floors are painted over their edges, which hides those that meet without sharing their ends.
      path(level.edges, { class: "edges", ...ink, "stroke-width": 2 * lineWidth }),
      path(level.ramps.map(({ corners }) => corners), { class: "ramps", ...filled(rampColor) }),
      path(level.floors.map(({ corners }) => corners), { class: "floors", ...filled(color) }),
      path(level.walls, { class: "walls", ...ink, "stroke-width": lineWidth }),
      ...markGroups(level.marks, textSize),
    ]),
  );
}

interface LegendEntry {
  text: string;
  color: number;
  corners: number[];
  link?: string;
}

function legend(entries: LegendEntry[], left: number, top: number, width: number): string {
  const size = width * TEXT_SHARE;
  const items = entries.map(({ text, color, corners, link }, index) => {
    const x = left + size * 1.5 + index % ENTRIES_IN_ROW * (width - size) / ENTRIES_IN_ROW;
    const y = top + size * (1 + 2 * Math.floor(index / ENTRIES_IN_ROW));
    const placed = corners.map((value, at) => (at % 2 ? y : x) + value * size * 0.6);
    const item = polygon(placed, color, size / 12) +
      label(text, x + size, y + size * 0.35, size, "start");
    return link ? element("a", { href: link }, item) : item;
  });
  return element(
    "g",
    { id: "legend", "inkscape:groupmode": "layer", "inkscape:label": "Legend" },
    onLines(items),
  );
}

/**
 * The same plan as {@link drawFloorPlan} draws, as SVG with a layer for each level. Its units are
 * metres: x is that of /loc, and y that of /loc negated.
 *
 * ```ts
 * import { openDats } from "@acdat/acdat";
 * import { drawFloorPlanSvg } from "@acdat/acdat/export";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * await Deno.writeTextFile("academy.svg", drawFloorPlanSvg(dats, 0x8602).svg);
 * ```
 */
export function drawFloorPlanSvg(
  source: RecordSource,
  landblock: number,
  options: FloorPlanOptions = {},
): FloorPlanSvg {
  const natural = readPlan(source, landblock, options), { frame } = natural;
  const isSmall = options.size === undefined && Math.max(frame.width, frame.height) < LEAST_SIZE;
  const plan = isSmall
    ? readPlan(source, landblock, { ...options, size: LEAST_SIZE, warn: ignore })
    : natural;
  const levels = levelsOf(plan);
  const { west, north, metresPerPixel } = plan.frame;
  const [lowest, highest] = [levels[0].z, levels.at(-1)!.z],
    shown = new Set(levels.flatMap(({ marks }) => marks));
  const marks = plan.marks.filter((mark) => shown.has(mark));
  const colors = levels.map(({ z }) => floorColor(z, lowest, highest));
  const square = MARK_STYLES.vendors.corners.map(Math.sign);
  const entries: LegendEntry[] = [
    ...levels.map((level, at) => ({
      text: nameOf(level),
      color: colors[at],
      corners: square,
      link: `#level-${at + 1}`,
    })),
    ...MARK_KINDS.filter((kind) => marks.some((mark) => mark.kind === kind)).map((kind) => ({
      text: kind,
      ...MARK_STYLES[kind],
    })),
  ];
  // A narrow plan is widened on the right, or its legend could not be read.
  const width = Math.max(plan.frame.width, Math.round(0.75 * plan.frame.height));
  const across = width * metresPerPixel, down = plan.frame.height * metresPerPixel;
  const legendHeight = across * TEXT_SHARE * (2 * Math.ceil(entries.length / ENTRIES_IN_ROW) + 0.5);
  const height = plan.frame.height + Math.ceil(legendHeight / metresPerPixel);
  const svg = element(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      "xmlns:inkscape": "http://www.inkscape.org/namespaces/inkscape",
      ...{ width, height },
      viewBox: [west, -north, across, height * metresPerPixel].map(number).join(" "),
      "font-family": "sans-serif",
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    },
    onLines([
      element("style", {}, STYLE),
      ...levels.map((level, at) =>
        layer(
          level,
          at,
          colors[at],
          0.8 * across * TEXT_SHARE,
          Math.max(WALL_WIDTH, metresPerPixel),
        )
      ),
      legend(entries, west, down - north, across),
    ]),
  );
  return {
    ...plan.frame,
    width,
    height,
    lowest,
    highest,
    marks,
    svg: `${svg}\n`,
    levels: levels.map(({ z }) => z),
  };
}
