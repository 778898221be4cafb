import type { Dispatcher } from "../dispatch/dispatcher.ts";
import type { RenderSink } from "../world/render_sink.ts";
import type { AssetStore } from "./asset_store.ts";
import type { FrameUniforms } from "./frame_uniforms.ts";
import type { TerrainPass } from "./terrain_pass.ts";
import type { TerrainStore } from "./terrain_store.ts";

/** Sends what a world streams to the parts of the renderer that keep it. */
export function sinkOf(
  assets: AssetStore,
  dispatcher: Dispatcher,
  terrain: TerrainStore,
  terrainPass: TerrainPass,
  uniforms: FrameUniforms,
): RenderSink {
  return {
    setTerrainArray: (array) => terrainPass.setArray(array),
    setTerrainLayer: (layer, texture) => terrainPass.setLayer(layer, texture),
    setDetailTextures: (textures) => uniforms.setDetailTextures(textures),
    addTerrain: (patches) => terrain.add(patches),
    removeTerrain: (landblock) => terrain.remove(landblock),
    addInterior(interior, holes): void {
      assets.lights.add(interior);
      if (holes) terrain.addHoles(interior.landblock, holes);
    },
    addEntities(entities): void {
      for (const entity of entities) {
        dispatcher.add(entity);
        assets.lights.watch(entity);
      }
      // Now and not in the next frame, so that it counts against the budget for loading.
      dispatcher.admit();
    },
    removeEntity: (id) => dispatcher.remove(id),
    demote(landblock): void {
      dispatcher.removeLandblock(landblock);
      assets.lights.remove(landblock);
      terrain.removeHoles(landblock);
    },
    setSky: (layers) => dispatcher.sky.set(layers),
    addTexture: (texture) => assets.textures.add(texture),
    removeTexture: (key) => assets.textures.remove(key),
    addMesh: (key, mesh) => assets.addMesh(key, mesh),
    removeMesh: (key) => assets.removeMesh(key),
    addEdgeLines: (key, lines) => assets.edges.add(key, lines),
    removeEdgeLines: (key) => assets.edges.remove(key),
    addModel: (key, model) => assets.addModel(key, model),
    removeModel: (key) => assets.removeModel(key),
  };
}
