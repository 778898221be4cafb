// How animation writes what moves, and classification reads it.

/** A pose is an origin and a quaternion: x, y, z, then w, x, y, z. */
export const POSE_FLOATS = 7;
/** A look is translucency, luminosity, and what to add to u and v. */
export const LOOK_FLOATS = 4;
/** A particle is a pose, a scale and a translucency. */
export const PARTICLE_FLOATS = 9;
