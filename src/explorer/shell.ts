import { formatCount } from "../base/format_count.ts";
import type { Additions } from "./additions.ts";
import { dialogButton, keysPanel, problemsPanel } from "./dialogs.ts";
import { button, closable, div, element, fill, span } from "./dom.ts";
import { FilesPanel } from "./files_panel.ts";
import { takeDrops } from "./local_files.ts";
import { ModelViewer } from "./records/model_viewer.ts";
import { RecordsView } from "./records/records_view.ts";
import { Thumbnails } from "./records/thumbnails.ts";
import { go, hashOf, type Ignore, MEMBERS, type Route, routeOf } from "./route.ts";
import type { Session } from "./session.ts";
import { WorldView } from "./world/world_view.ts";

function historyButton(arrow: string, name: string, step: number): HTMLElement {
  const made = button(arrow, () => history.go(step), "quiet square");
  return Object.assign(made, { title: name, ariaLabel: name });
}

function searchBox(): { form: HTMLFormElement; input: HTMLInputElement } {
  const input = element("input", "", {
    type: "search",
    placeholder: "Search names, text or an id",
    ariaLabel: "Search",
    spellcheck: false,
  });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    go({ view: "records", q: input.value.trim() });
  };
  const key = element("kbd", "", { ariaHidden: "true" }, "/");
  return { input, form: element("form", "search", { role: "search", onsubmit }, input, key) };
}

function problemsButton(session: Session): HTMLElement {
  const made = dialogButton("", "Problems in the dats", () => problemsPanel(session.problems));
  made.classList.add("warning");
  (session.onProblem = () => {
    made.hidden = session.problems.length === 0;
    made.textContent = formatCount(session.problems.length, "problem");
  })();
  return made;
}

function isShortcut({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const takesText = "input:not([type=range], [type=checkbox]), select, dialog, dialog *";
  return !(ctrlKey || metaKey || altKey || (target as Element).matches(takesText));
}

/** Names in `place` what is left out of an address, starting with the members that mean nothing. */
function ignoring(route: Route, place: HTMLElement): Ignore {
  const values: Record<string, string | undefined> = { ...route };
  const lines = div("");
  const ignore: Ignore = (member, why, part = values[member]) => {
    lines.append(div("", `The address's “${member}=${part}” was ignored. ${why}`));
    fill(place, closable("error", place, lines));
  };
  fill(place);
  for (const member in values) {
    if (!MEMBERS[route.view].includes(member)) ignore(member, "There is no such setting.");
  }
  return ignore;
}

/** The bar along the top, and under it the view that the address names. */
export function showShell(
  session: Session,
  additions: Additions,
  { canOpenOthers }: { canOpenOthers: boolean },
): void {
  const { signal } = session;
  const models = new ModelViewer(session);
  const thumbnails = new Thumbnails(session, models);
  const world = new WorldView(session, thumbnails);
  const records = new RecordsView(session, models, thumbnails);
  const ignored = div("status banner");
  const files = new FilesPanel(session, additions);
  const tabs = {
    world: element("a", "", { href: hashOf({ view: "world" }) }, "World"),
    records: element("a", "", { href: hashOf({ view: "records" }) }, "Records"),
  };
  const search = searchBox();
  const keys = dialogButton("Keys", "Keys", keysPanel);
  keys.classList.add("for-keyboards");
  const bar = element(
    "header",
    "bar",
    {},
    div("brand", element("img", "", { src: "explorer.svg", alt: "" }), span("", "acdat")),
    element("nav", "tabs", { ariaLabel: "Views" }, tabs.world, tabs.records),
    div("row tight", historyButton("←", "Back", -1), historyButton("→", "Forward", 1)),
    search.form,
    problemsButton(session),
    dialogButton(session.name, "Open files", () => files.render(canOpenOthers)),
    keys,
  );
  const views = element("main", "views", {}, world.element, records.element);
  fill(document.body, bar, files.status, ignored, views);
  takeDrops(document.body, files.add);

  /** Each tab leads back to where its view was left. */
  const remember = (route: Route): void => void (tabs[route.view].href = hashOf(route));
  world.onMove = remember;
  world.onTravel = () => fill(ignored);

  function show(): void {
    const route = routeOf(location.hash) ?? { view: "world" };
    const ignore = ignoring(route, ignored);
    remember(route);
    document.querySelector("dialog")?.close();
    for (const [view, tab] of Object.entries(tabs)) {
      tab.ariaCurrent = view === route.view ? "page" : null;
    }
    world.element.hidden = route.view !== "world";
    records.element.hidden = route.view !== "records";
    if (route.view === "world") {
      records.leave();
      world.show(route, ignore);
    } else {
      world.leave();
      search.input.value = route.q ?? "";
      records.show(route, ignore);
    }
  }
  addEventListener("hashchange", show, { signal });
  // The address must hold the camera's last move before a link leads away from it.
  addEventListener("click", ({ target }) => (target as Element).closest("a") && world.follow(), {
    signal,
  });
  signal.addEventListener("abort", () => records.leave());
  show();

  const shortcuts: Record<string, () => void> = {
    "/": () => search.input.select(),
    "?": () => keys.click(),
    "1": () => tabs.world.click(),
    "2": () => tabs.records.click(),
  };
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const action = shortcuts[key] ?? (world.element.hidden ? undefined : world.shortcuts[key]);
    if (!isShortcut(event) || !(action || !world.element.hidden && world.takeKey(event))) return;
    event.preventDefault();
    event.stopPropagation();
    action?.();
  }, { capture: true, signal });
}
