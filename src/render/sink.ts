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
    setHoles: (landblock, holes) => terrain.setHoles(landblock, holes),
    setCellLights: (landblock, cell, lights) => assets.lights.set(landblock, cell, lights),
    addEntity: (entity) => dispatcher.add(entity),
    flush: () => dispatcher.admit(),
    removeEntity: (id) => dispatcher.remove(id),
    removeLandblock(landblock): void {
      dispatcher.removeLandblock(landblock);
      assets.lights.remove(landblock);
      terrain.setHoles(landblock, null);
    },
    setSky: (layers) => dispatcher.sky.set(layers),
    addTexture: (id, texture) => assets.textures.add(id, texture),
    removeTexture: (id) => assets.textures.remove(id),
    addMesh: (id, mesh, textureIds) => assets.addMesh(id, mesh, textureIds),
    removeMesh: (id) => assets.removeMesh(id),
    setEdgeLines: (meshId, lines) =>
      assets.edges.set(assets.meshes.get(meshId)?.batches ?? [], lines),
  };
}
