// The script of the tile map's page. `deno task build` turns it into text.

import type { Area } from "../../export/land_grid.ts";
import type { PageData, PageLayer, PagePlace, Spot } from "./page_data.ts";

// Leaflet's package has no types.
// deno-lint-ignore no-explicit-any
type Leaflet = any;

/** Leaflet takes a string for HTML, so names reach it only as elements. */
export function showMap(L: Leaflet, data: PageData): void {
  const { blockSize, gridBlocks, cellSize, originCell, areas, layers } = data;
  const MOST_RESULTS = 50, MARK_SIDE = 14, LABEL_ROOM = 80, MARK_ROOM = 10;
  const byId = (id: string): HTMLElement => document.getElementById(id)!;
  const element = (tag: string, ...children: (Node | string)[]): HTMLElement => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };

  // A latitude is metres north, and a longitude metres east.
  const transformation = new L.Transformation(1 / blockSize, 0, -1 / blockSize, gridBlocks);
  const deepest = areas.at(-1)!.zoom;
  const map = L.map("map", {
    crs: { ...L.CRS.Simple, transformation },
    maxZoom: deepest + 2,
    zoomControl: false,
  });
  L.control.zoom({ position: "topright" }).addTo(map);
  L.control.scale({ position: "bottomright", imperial: false }).addTo(map);
  const boundsOf = ({ west, south, east, north }: Area): number[][] =>
    [[south, west], [north + 1, east + 1]].map((corner) => corner.map((at) => at * blockSize));
  // A deeper area lies over the others, and shows from the level at which they run out.
  areas.forEach((area, index) => {
    const minZoom = index > 0 ? areas[0].zoom + 1 : 0;
    L.tileLayer("{z}/{x}/{y}.png", {
      bounds: boundsOf(area),
      minZoom,
      maxNativeZoom: area.zoom,
      noWrap: true,
    }).addTo(map);
  });

  function coordinatesOf({ x, y }: Spot): string {
    const along = (metres: number, sides: string): string => {
      const tenths = Math.floor(metres / cellSize) - originCell;
      return (Math.abs(tenths) / 10).toFixed(1) + sides[tenths < 0 ? 1 : 0];
    };
    return `${along(y, "NS")}, ${along(x, "EW")}`;
  }

  function spotOf(text: string): Spot | undefined {
    const [y, x] = ["ns", "ew"].map((sides) => {
      const [, units, side] =
        new RegExp(`(?:^|[^\\d.])(\\d+(?:\\.\\d*)?) *([${sides}])(?![a-z])`).exec(
          text.toLowerCase(),
        ) ?? [];
      return ((side === sides[0] ? 10 : -10) * Number(units) + originCell + 0.5) * cellSize;
    });
    return [x, y].every((at) => at >= 0 && at < gridBlocks * blockSize) ? { x, y } : undefined;
  }

  function describe(spot: Spot | PagePlace): HTMLElement {
    if (!("name" in spot)) return element("div", coordinatesOf(spot));
    const { name, loc, leadsTo, end } = spot, to = element(end ? "a" : "span", `To ${leadsTo}`);
    if (end) {
      to.setAttribute("href", "#");
      to.onclick = (event) => {
        event.preventDefault();
        goTo(end);
      };
    }
    const lines = [element("b", name), element("span", coordinatesOf(spot)), leadsTo ? to : ""];
    return element("div", ...lines, element("code", loc));
  }

  const openAt = (spot: Spot): void =>
    map.openPopup(describe(spot), [spot.y, spot.x], { autoPan: false });

  function goTo(spot: Spot, zoom = Math.max(map.getZoom() ?? 0, Math.min(deepest, 9))): void {
    map.setView([spot.y, spot.x], zoom, { animate: false });
    openAt(spot);
  }

  function shapeOf({ color, points }: PageLayer): HTMLElement {
    const shape = element("div");
    shape.innerHTML =
      `<svg width="${MARK_SIDE}" height="${MARK_SIDE}" viewBox="-1.2 -1.2 2.4 2.4">` +
      `<polygon points="${points}" fill="${color}" stroke="${data.ink}" stroke-width=".2"/></svg>`;
    return shape;
  }

  const shown = new Set(layers), markers = new Map<PagePlace, Leaflet>();

  function markerOf(layer: PageLayer, place: PagePlace): Leaflet {
    const html = shapeOf(layer);
    if (layer.kind === "towns") html.append(element("span", place.name));
    const icon = L.divIcon({
      html,
      className: `mark ${layer.kind}`,
      iconSize: [MARK_SIDE, MARK_SIDE],
    });
    const zIndexOffset = -1000 * layers.indexOf(layer);
    return L.marker([place.y, place.x], { icon, title: place.name, zIndexOffset }).on(
      "click",
      () => openAt(place),
    );
  }

  /** A world has thousands of marks. Only those in view are made, and none on top of its own kind. */
  function updateMarkers(): void {
    const view = map.getBounds().pad(0.2), wanted = new Map<PagePlace, PageLayer>();
    for (const layer of shown) {
      const [across, down] = layer.kind === "towns"
        ? [LABEL_ROOM, LABEL_ROOM / 3]
        : [MARK_ROOM, MARK_ROOM];
      // In units of the room that a mark needs, so only the nine squares around one can be too close.
      const taken = new Map<string, Spot>();
      for (const place of layer.places) {
        const point = map.project([place.y, place.x]), x = point.x / across, y = point.y / down;
        const square = (dx: number, dy: number): string =>
          `${Math.floor(x) + dx} ${Math.floor(y) + dy}`;
        const isCovered = [-1, 0, 1].flatMap((dx) =>
          [-1, 0, 1].map((dy) => taken.get(square(dx, dy)))
        )
          .some((other) => other && Math.abs(other.x - x) < 1 && Math.abs(other.y - y) < 1);
        if (isCovered) continue;
        taken.set(square(0, 0), { x, y });
        if (view.contains([place.y, place.x])) wanted.set(place, layer);
      }
    }
    for (const [place, marker] of markers) {
      if (!wanted.has(place) && markers.delete(place)) marker.remove();
    }
    for (const [place, layer] of wanted) {
      if (!markers.has(place)) markers.set(place, markerOf(layer, place).addTo(map));
    }
  }

  const search = byId("search") as HTMLInputElement;
  const fold = (text: string): string => text.toLowerCase().replace(/[‘’]/g, "'").trim();

  /** Names that have what is typed in one piece come first. Only the layers that are on are searched. */
  function updateResults(): void {
    const typed = fold(search.value), words = typed.split(/\s+/), spot = spotOf(typed);
    const rank = (place: PagePlace): number => {
      const name = fold(place.name);
      return [name === typed, name.startsWith(typed), name.includes(typed), true].indexOf(true);
    };
    const button = (to: Spot, title: string, more: string): HTMLElement =>
      Object.assign(element("button", title, element("small", more)), { onclick: () => goTo(to) });
    const found = layers.filter((layer) => typed && shown.has(layer)).flatMap(({ kind, places }) =>
      places.filter(({ name, leadsTo = "" }) =>
        words.every((word) => fold(`${name} ${leadsTo}`).includes(word))
      )
        .map((place) => ({ place, kind }))
    ).sort((a, b) => rank(a.place) - rank(b.place));
    const results = [
      ...spot ? [button(spot, coordinatesOf(spot), "coordinates")] : [],
      ...found.slice(0, MOST_RESULTS).map(({ place, kind }) =>
        button(place, place.name, `${kind.slice(0, -1)} at ${coordinatesOf(place)}`)
      ),
    ];
    if (found.length > MOST_RESULTS) {
      results.push(element("p", `and ${found.length - MOST_RESULTS} more`));
    }
    if (typed && results.length === 0) results.push(element("p", "Nothing has that name."));
    byId("results").replaceChildren(...results);
  }

  for (const layer of layers) {
    const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: true });
    box.onchange = () => {
      if (box.checked) shown.add(layer);
      else shown.delete(layer);
      updateMarkers();
      updateResults();
    };
    const title = `${layer.kind[0].toUpperCase()}${layer.kind.slice(1)} (${layer.places.length})`;
    byId("layers").append(element("label", box, shapeOf(layer), title));
  }
  search.oninput = updateResults;
  search.onkeydown = ({ key }) => {
    if (key === "Enter") byId("results").querySelector("button")?.click();
  };

  /** The address ends in `#42.1N,33.6E`, and a level may follow. */
  function followAddress(): boolean {
    const text = location.hash.replaceAll("%20", " "),
      spot = spotOf(text),
      zoom = /[,/]\s*(\d+)$/.exec(text)?.[1];
    if (spot && zoom) map.setView([spot.y, spot.x], Number(zoom), { animate: false });
    else if (spot) goTo(spot);
    return spot !== undefined;
  }

  const spotAt = ({ lat, lng }: { lat: number; lng: number }): Spot => ({ x: lng, y: lat });
  map.on("moveend", () => {
    updateMarkers();
    history.replaceState(
      null,
      "",
      `#${coordinatesOf(spotAt(map.getCenter())).replace(" ", "")},${map.getZoom()}`,
    );
  });
  map.on("mousemove click", ({ latlng }: Leaflet) => {
    const { x, y } = spotAt(latlng), blocks = [x, y].map((at) => Math.floor(at / blockSize));
    const id = blocks.map((at) => at.toString(16).toUpperCase().padStart(2, "0")).join("");
    const isOnMap = blocks.every((at) => at >= 0 && at < gridBlocks - 1);
    byId("where").textContent = isOnMap ? `${coordinatesOf({ x, y })}, landblock ${id}` : "";
  });
  addEventListener("hashchange", followAddress);
  if (!followAddress()) map.fitBounds(data.home.flatMap(boundsOf));
}
