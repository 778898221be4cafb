// One instance is one landblock, of 64 cells with 6 vertices each. There are no vertex buffers:
// everything comes from the landblock's patch, whose layout src/terrain/patch.ts describes.

struct Patch {
  landblock: u32,
  vertices: array<u32, 162>,
  cells: array<u32, 192>,
}

// For each terrain type, its layer in x and its tiling in y.
@group(1) @binding(0) var<uniform> types: array<vec4f, 33>;
@group(1) @binding(1) var<storage> patches: array<Patch>;
@group(1) @binding(2) var layers: texture_2d_array<f32>;
@group(1) @binding(3) var repeating: sampler;
@group(1) @binding(4) var clamped: sampler;

const CELL_SIZE = 24.0;
const ROAD = 32u;
const NO_LAYER = 255u;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) lightAndClearness: vec4f,
  @location(2) @interpolate(flat) cell: vec3u,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) slot: u32) -> Varyings {
  let cell = index / 6;
  let words = vec3u(
    patches[slot].cells[3 * cell],
    patches[slot].cells[3 * cell + 1],
    patches[slot].cells[3 * cell + 2],
  );
  // Six corners of two bits, east and north: SW SE NW, NE NW SE; or SW SE NE, SW NE NW.
  let corners = select(0x6E4u, 0xB34u, words.z >> 31 == 1) >> (2 * (index % 6));
  let corner = vec2u(corners & 1, (corners >> 1) & 1);
  let grid = vec2u(cell >> 3, cell & 7) + corner;
  let at = 2 * (9 * grid.x + grid.y);

  let height = bitcast<f32>(patches[slot].vertices[at]);
  let lean = unpack2x16snorm(patches[slot].vertices[at + 1]);
  let normal = vec3f(lean, sqrt(max(0, 1 - dot(lean, lean))));
  let position = fromEye(patches[slot].landblock, vec3f(vec2f(grid) * CELL_SIZE, height));
  return Varyings(
    frame.viewProjection * vec4f(position, 1),
    vec2f(f32(corner.x), 1 - f32(corner.y)),
    vec4f(saturate(frame.groundAmbient + sunlight(normal)), clearness(position)),
    words,
  );
}

// A cell's UV with its gradients, which cannot be taken inside the branches that use them.
struct Spot { uv: vec2f, dx: vec2f, dy: vec2f }

fn ground(terrainType: u32, spot: Spot) -> vec3f {
  let tiling = types[terrainType].y;
  let layer = u32(types[terrainType].x);
  return textureSampleGrad(layers, repeating, spot.uv * tiling, layer, spot.dx * tiling, spot.dy * tiling).rgb;
}

fn paint(under: vec3f, terrainType: u32, mask: u32, spot: Spot) -> vec3f {
  let layer = mask & 255;
  if (layer == NO_LAYER) { return under; }
  var turn = mat2x2f(1, 0, 0, 1);
  if ((mask & 256) != 0) { turn = mat2x2f(0, 1, -1, 0); }
  if ((mask & 512) != 0) { turn *= -1.0; }
  let uv = turn * (spot.uv - 0.5) + 0.5;
  let kept = textureSampleGrad(layers, clamped, uv, layer, turn * spot.dx, turn * spot.dy).r;
  return mix(ground(terrainType, spot), under, kept);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let spot = Spot(in.uv, dpdx(in.uv), dpdy(in.uv));
  var color = ground(in.cell.x & 255, spot);
  for (var overlay = 0u; overlay < 3; overlay++) {
    color = paint(color, (in.cell.x >> (8 * overlay + 8)) & 255, in.cell.y >> (10 * overlay), spot);
  }
  for (var road = 0u; road < 2; road++) {
    color = paint(color, ROAD, in.cell.z >> (10 * road), spot);
  }
  return vec4f(mix(frame.fogColor, color * in.lightAndClearness.rgb, in.lightAndClearness.a), 1);
}
