/** As in deno.json, which a tarball does not hold. */
export const VERSION = "0.1.0";
