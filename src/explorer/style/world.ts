/** The world view and its map. */
export const WORLD = `
`;
