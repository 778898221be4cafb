/**
 * Draws the world with WebGPU, in a window, a page or offscreen.
 *
 * @module
 */
export type { Camera } from "./src/camera/camera.ts";
export {
  CameraController,
  type CameraListener,
  type CameraMode,
} from "./src/camera/camera_controller.ts";
export { FlyCamera } from "./src/camera/fly_camera.ts";
export { OrbitCamera } from "./src/camera/orbit_camera.ts";
export { PerspectiveCamera } from "./src/camera/perspective_camera.ts";

export type { AnimationChoice } from "./src/animation/choice.ts";
export type { Entities, EntitySnapshot, SpawnOptions } from "./src/world/entities.ts";
export { parseSpawnList } from "./src/world/spawn_list.ts";

export type { HudLayer, TextStyle } from "./src/compositor/hud_layer.ts";
export type { Plugin, PluginContext, PluginEventName, PluginLog } from "./src/plugins/plugin.ts";
export { loadPlugins } from "./src/plugins/plugin_files.ts";

export { CanvasHost } from "./src/platform/canvas_host.ts";
export type { PageCanvas } from "./src/platform/page_types.ts";
export type { ViewEvent, ViewHost } from "./src/platform/view_host.ts";
export { loadWorkersFrom } from "./src/platform/worker_pool.ts";

export type { DispatchCounters } from "./src/dispatch/dispatcher.ts";
export { OverlayPass } from "./src/render/overlay_pass.ts";
export type { FrameStats } from "./src/render/renderer.ts";
export type { Timing } from "./src/render/timings.ts";

export type { ModelView, SavedView } from "./src/viewer/navigator.ts";
export type { PictureSize, ScreenshotOptions, ViewerOptions } from "./src/viewer/options.ts";
export type { DatsToDraw, Layers } from "./src/viewer/scene.ts";
export { Viewer } from "./src/viewer/viewer.ts";
export { WorldRenderer, type WorldRendererOptions } from "./src/viewer/world_renderer.ts";
