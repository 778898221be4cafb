/** Colours, type and controls. */
export const BASE = `
:root {
  color-scheme: dark;
  --ground: #0e1217; --panel: #151a21; --raised: #1e252f; --hover: #283140; --line: #2a3340;
  --text: #e4e7ec; --dim: #96a1b0; --gold: #e3b45f; --gold-wash: #e3b45f24;
  --link: #86bdf2; --string: #a9d495; --bad: #ff9a8b;
  --mono: ui-monospace, "Cascadia Mono", Menlo, Consolas, "Liberation Mono", monospace;
  --serif: "Iowan Old Style", "Palatino Linotype", Palatino, P052, Georgia, serif;
  --checks: repeating-conic-gradient(#242b35 0 25%, #1a2028 0 50%) 0 0 / 16px 16px;
  font: 14px/1.45 system-ui, "Segoe UI", "Liberation Sans", sans-serif;
  accent-color: var(--gold); scrollbar-color: #3a4555 transparent;
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  margin: 0; height: 100dvh; display: flex; flex-direction: column;
  background: var(--ground); color: var(--text);
}
h1, h2, h3, p, figure, dl, dd, pre, ul { margin: 0; }
h2 { font: 600 19px/1.3 var(--serif); }
h3 { font-size: 11px; letter-spacing: .08em; text-transform: uppercase; color: var(--dim); }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--gold); outline-offset: -2px; }
[tabindex="-1"]:not(a):focus-visible { outline: none; }
mark { background: var(--gold-wash); color: var(--gold); font-weight: 600; }
kbd {
  font: 12px var(--mono); padding: 1px 6px; color: var(--dim); white-space: nowrap;
  border: 1px solid var(--line); border-radius: 4px; background: var(--raised);
}
.dim { color: var(--dim); }
.id { font-family: var(--mono); font-size: 13px; }
.name { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; unicode-bidi: isolate; }
.missing { color: var(--bad); }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
.row.tight { gap: 3px; flex-wrap: nowrap; }
.stack { display: flex; flex-direction: column; gap: 12px; }
.stack > :empty:not(canvas, input), .status:empty { display: none; }
.title { display: flex; align-items: baseline; justify-content: space-between; gap: 12px; }
.pixelated { image-rendering: pixelated; }

button, .button, select, input[type=text], input[type=search] {
  font: inherit; color: inherit; height: 32px; padding: 0 12px; min-width: 0;
  border: 1px solid var(--line); border-radius: 6px; background: var(--raised);
}
button, .button {
  display: inline-flex; align-items: center; justify-content: center; gap: 6px; flex: none;
  cursor: pointer; white-space: nowrap;
}
button:hover, .button:hover { background: var(--hover); text-decoration: none; }
input[type=text], input[type=search] { background: var(--ground); }
input[type=range], input[type=checkbox] { margin: 0; min-width: 0; outline-offset: 2px; }
select { padding: 0 6px; }
:disabled, button[aria-busy] { opacity: .55; }
.primary { background: var(--gold); border-color: var(--gold); color: #1c1506; font-weight: 600; }
.primary:hover { background: #f0c679; }
.primary:focus-visible { outline-offset: 2px; }
.quiet { background: none; border-color: transparent; color: var(--dim); }
.quiet:hover { color: var(--text); }
.square { width: 32px; padding: 0; }
.download::before { content: "↓"; color: var(--gold); }
.labelled { display: inline-flex; align-items: center; gap: 8px; }
.labelled > span:first-child { color: var(--dim); }
.labelled > [type=checkbox] { order: -1; }

.progress { display: grid; gap: 6px; flex: 1; color: var(--dim); font-size: 13px; }
progress { appearance: none; width: 100%; height: 3px; border: 0; background: var(--line); }
progress::-webkit-progress-bar { background: none; }
progress::-webkit-progress-value { background: var(--gold); }
progress::-moz-progress-bar { background: var(--gold); }
progress:indeterminate::-moz-progress-bar { background: none; }
progress:indeterminate {
  background: linear-gradient(90deg, transparent, var(--gold), transparent) 0 0 / 30% no-repeat, var(--line);
  animation: sweep 1.4s ease-in-out infinite alternate;
}
@keyframes sweep { to { background-position-x: 100%; } }
@media (prefers-reduced-motion) { progress:indeterminate { animation: none; } }

.notice {
  padding: 10px 14px; border-radius: 6px; border: 1px solid var(--line); background: var(--raised);
  overflow-wrap: anywhere; text-align: left;
}
.notice.error { border-color: #7a3b35; background: #2a1a1a; color: #ffd2cb; }
.facts { display: grid; grid-template-columns: max-content 1fr; gap: 6px 18px; }
.facts dt { color: var(--dim); }
`;
