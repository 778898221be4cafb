// Sizes that the TypeScript and the WASM core share. assembly/ imports this file, so it holds
// nothing but constants.

/** A pose is an origin and a quaternion: x, y, z, then w, x, y, z. */
export const POSE_FLOATS = 7;
/** A look is translucency, luminosity, and what to add to u and v. */
export const LOOK_FLOATS = 4;
/** A particle is a pose, a scale and a translucency. */
export const PARTICLE_FLOATS = 9;

/** A part is its rest pose and its three scales. */
export const PART_WORDS = 10;
/** A shape starts with its numbers of parts and of pieces. */
export const SHAPE_HEADER_WORDS = 2;
export const PIECE_WORDS = 14;
export const JOB_WORDS = 13;
export const ROW_WORDS = 12;
