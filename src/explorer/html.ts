/** Nothing inline runs, and nothing can be sent to another host. */
const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; " +
  "img-src 'self'; media-src blob:; connect-src 'self'; base-uri 'none'; form-action 'none'";

/** Marks the page as ours, so that building it again may replace it. */
export const GENERATOR = '<meta name="generator" content="acdat">';

export const ICON: string = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<circle cx="16" cy="16" r="15" fill="#161b22" stroke="#e3b45f" stroke-width="2"/>
<path d="M16 4l3 9 9 3-9 3-3 9-3-9-9-3 9-3z" fill="#e3b45f"/>
<path d="M16 4v12l3-3zM28 16H16l3 3zM16 28V16l-3 3zM4 16h12l-3-3z" fill="#9a7230"/>
</svg>
`;

/** The document. The script replaces its body, which therefore says why that may not happen. */
export function pageHtml(manifestUrl?: string): string {
  return `<!doctype html>
<html lang="en"${manifestUrl ? ` data-manifest="${manifestUrl}"` : ""}>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="${POLICY}">
${GENERATOR}
<title>acdat explorer</title>
<link rel="icon" href="explorer.svg">
<link rel="stylesheet" href="explorer.css">
<script type="module" src="explorer.js"></script>
<main class="welcome unstarted">
<h1>acdat explorer</h1>
<p>If this text stays, the page's script could not start. It needs a current browser with JavaScript,
and must come from a web server: browsers do not run it from a file on disk.</p>
</main>
</html>
`;
}
