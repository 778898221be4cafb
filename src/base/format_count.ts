/** `1,234`, or with a noun `1,234 records`. */
export function formatCount(number: number, noun?: string): string {
  const digits = String(number).replace(/\B(?=(\d{3})+$)/g, ",");
  return noun ? `${digits} ${noun}${number === 1 ? "" : "s"}` : digits;
}
