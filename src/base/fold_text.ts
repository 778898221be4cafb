/** Text as searches compare it. Letter case, runs of spaces and the shape of quotation marks go. */
export function foldText(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, " ").replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}
