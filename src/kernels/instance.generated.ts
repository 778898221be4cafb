// Generated from wgsl/ by `deno task build`. Do not edit.

// Those that end in _AT are offsets in an Instance, in bytes.
export const INSTANCE_FLOATS = 16;
export const X_AXIS_AT = 0;
export const LIGHTING_AT = 12;
export const Y_AXIS_AT = 16;
export const LOOK_AT = 28;
export const Z_AXIS_AT = 32;
export const SCROLL_AT = 44;
export const ORIGIN_AT = 48;
export const LANDBLOCK_AT = 60;
export const PAIR_STEPS = 4096;
export const ANIMATED_INSTANCE = 0x08000000;
export const MODE_SHIFT = 28;
export const CLUSTER_INDICES = 24;
