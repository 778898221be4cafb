import type { Session } from "../session.ts";
import type { ModelViewer } from "./model_viewer.ts";
import type { Thumbnails } from "./thumbnails.ts";
import type { UserScans } from "./user_scans.ts";

/** What the user did to the panel at one address, which Back brings back. */
export interface PanelState {
  /** By each fold's path, whether it was left open. */
  folds: Map<string, boolean>;
  /** How many cards each section shows. */
  cards: Record<"uses" | "usedBy" | "weenies" | "weenieUsers" | "places", { count?: number }>;
  scrollTop?: number;
}

/** What the parts of a record's panel share. */
export interface PanelContext {
  session: Session;
  models: ModelViewer;
  thumbnails: Thumbnails;
  userScans: UserScans;
  state: PanelState;
  /** Aborts when the user moves on. */
  signal: AbortSignal;
}
