import { element } from "../dom.ts";
import type { Route, WorldRoute } from "../route.ts";
import type { Session } from "../session.ts";
export class WorldView {
  element: HTMLElement = element(
    "section",
    "",
    {},
    element("div", "", { role: "alert" }, "WebGPU"),
    element("a", "", { href: "#records" }, "Browse the records"),
  );
  shortcuts: Record<string, () => void> = {};
  onMove?: (r: Route) => void;
  constructor(_: Session) {}
  show(_: WorldRoute): void {}
}
