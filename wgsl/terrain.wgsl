// One instance is one landblock. There are no vertex buffers: everything comes from the landblock's
// patch, whose layout src/terrain/patch.ts describes. Its holes are as in src/terrain/holes.ts.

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
@group(1) @binding(5) var<storage> holes: array<vec4f>;
// The same texture as `layers`: on OpenGL, one binding cannot be read through two samplers.
@group(1) @binding(6) var masks: texture_2d_array<f32>;

const CELL_SIZE = 24.0;
const ROAD = 32u;
const NO_LAYER = 255u;
// Many floors lie exactly on the ground, and would fight with it.
const SINKING = 0.01;
// The detail texture fades out between these depths.
const DETAIL_NEAR = 10.0;
const DETAIL_FAR = 50.0;
const ROAD_SHARE_FROM_AFAR = 0.5;

struct Corner {
  position: vec3f,
  light: vec3f,
  // The terrain type, and above it whether there is a road.
  cover: u32,
}

fn cornerAt(slot: u32, grid: vec2u) -> Corner {
  let at = 2 * (9 * grid.x + grid.y);
  let height = bitcast<f32>(patches[slot].vertices[at]) - SINKING;
  let word = patches[slot].vertices[at + 1];
  let lean = unpack2x16snorm(word & ~63u);
  return Corner(
    fromEye(patches[slot].landblock, vec3f(vec2f(grid) * CELL_SIZE, height)),
    saturate(frame.groundAmbient + sunlight(vec3f(lean, sqrt(max(0, 1 - dot(lean, lean)))))),
    word & 63,
  );
}

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) lightAndClearness: vec4f,
  @location(2) @interpolate(flat) cell: vec3u,
  @location(3) @interpolate(flat) cellAndHoles: vec2u,
}

// 64 cells with 6 vertices each. `block` is the patch's slot and the first row of its holes.
@vertex
fn near(@builtin(vertex_index) index: u32, @location(0) block: vec2u) -> Varyings {
  let cell = index / 6;
  let words = vec3u(
    patches[block.x].cells[3 * cell],
    patches[block.x].cells[3 * cell + 1],
    patches[block.x].cells[3 * cell + 2],
  );
  // Six corners of two bits, east and north: SW SE NW, NE NW SE; or SW SE NE, SW NE NW.
  let offsets = select(0x6E4u, 0xB34u, words.z >> 31 == 1) >> (2 * (index % 6));
  let offset = vec2u(offsets & 1, (offsets >> 1) & 1);
  let corner = cornerAt(block.x, vec2u(cell >> 3, cell & 7) + offset);
  return Varyings(
    frame.viewProjection * vec4f(corner.position, 1),
    vec2f(f32(offset.x), 1 - f32(offset.y)),
    vec4f(corner.light, clearness(corner.position)),
    words,
    vec2u(cell, block.y),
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
  let kept = textureSampleGrad(masks, clamped, uv, layer, turn * spot.dx, turn * spot.dy).r;
  return mix(ground(terrainType, spot), under, kept);
}

fn shade(in: Varyings) -> vec4f {
  let spot = Spot(in.uv, dpdx(in.uv), dpdy(in.uv));
  var color = ground(in.cell.x & 255, spot);
  for (var overlay = 0u; overlay < 3; overlay++) {
    color = paint(color, (in.cell.x >> (8 * overlay + 8)) & 255, in.cell.y >> (10 * overlay), spot);
  }
  for (var road = 0u; road < 2; road++) {
    color = paint(color, ROAD, in.cell.z >> (10 * road), spot);
  }
  let tiling = frame.detailTiling.x;
  if (tiling != 0) {
    let detail = textureSampleGrad(groundDetail, detailSampler, spot.uv * tiling, 0, spot.dx * tiling, spot.dy * tiling);
    let nearness = saturate((DETAIL_FAR - 1 / in.position.w) / (DETAIL_FAR - DETAIL_NEAR));
    color = mix(color, detail.rgb, detail.a * nearness * (1 - frame.isOrthographic));
  }
  return vec4f(mix(frame.fogColor, color * in.lightAndClearness.rgb, in.lightAndClearness.a), 1);
}

@fragment
fn whole(in: Varyings) -> @location(0) vec4f {
  return shade(in);
}

// An entry point of its own, since a shader that may discard loses the early depth test.
@fragment
fn holed(in: Varyings) -> @location(0) vec4f {
  let color = shade(in);
  let cell = in.cellAndHoles.x;
  // With multisampling, the centre of a pixel on a triangle's edge can lie outside the cell.
  let uv = saturate(in.uv);
  let point = vec3f((vec2f(f32(cell >> 3), f32(cell & 7)) + vec2f(uv.x, 1 - uv.y)) * CELL_SIZE, 1);
  let span = vec2u(holes[in.cellAndHoles.y + cell].xy) + in.cellAndHoles.y;
  var isInside = true;
  for (var row = span.x; row < span.y; row++) {
    isInside = isInside && dot(holes[row].xyz, point) >= 0;
    if (holes[row].w != 0) {
      if (isInside) { discard; }
      isInside = true;
    }
  }
  return color;
}

struct Tinted {
  @builtin(position) position: vec4f,
  @location(0) color: vec3f,
}

fn meanColor(terrainType: u32) -> vec3f {
  return textureSampleLevel(layers, repeating, vec2f(0.5), u32(types[terrainType].x), 16).rgb;
}

// Where a cell is a pixel or two, a colour for each of the 81 vertices is all that shows.
@vertex
fn far(@builtin(vertex_index) index: u32, @location(0) block: vec2u) -> Tinted {
  let corner = cornerAt(block.x, vec2u(index / 9, index % 9));
  let color = mix(meanColor(corner.cover & 31), meanColor(ROAD), ROAD_SHARE_FROM_AFAR * f32(corner.cover >> 5));
  return Tinted(
    frame.viewProjection * vec4f(corner.position, 1),
    mix(frame.fogColor, color * corner.light, clearness(corner.position)),
  );
}

@fragment
fn tinted(in: Tinted) -> @location(0) vec4f {
  return vec4f(in.color, 1);
}
