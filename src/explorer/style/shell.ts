/** The welcome screen, the bar and dialogs. */
export const SHELL = `
.welcome {
  flex: 1; display: flex; flex-direction: column; align-items: center; justify-content: safe center;
  gap: 16px; padding: 32px 20px; text-align: center; overflow: auto;
  background: radial-gradient(ellipse 70% 55% at 50% 18%, #22304399, transparent);
}
.welcome > img { width: 72px; }
.welcome h1 { font: 600 40px/1.1 var(--serif); }
.welcome .lead { font-size: 17px; color: var(--dim); margin-bottom: 20px; }
.welcome .fine { color: var(--dim); font-size: 13px; max-width: 520px; }
.welcome .status, .choices { width: min(760px, 100%); }
.unstarted p { max-width: 520px; animation: appear 0s 2s backwards; }
@keyframes appear { from { visibility: hidden; } }
.choices { display: flex; flex-wrap: wrap; gap: 16px; border: 0; padding: 0; margin: 0; }
.choice {
  flex: 2 1 240px; display: grid; gap: 10px; padding: 24px; text-align: left;
  border: 1px solid var(--line); border-radius: 10px; background: var(--panel);
}
.choice p { color: var(--dim); margin-bottom: 8px; }
.choice .row { align-self: end; }
.choice.drop { flex: 3 1 340px; border: 1px dashed #5a6678; }
.dragged-over .drop { border-color: var(--gold); background: var(--gold-wash); }

.bar {
  display: flex; flex-wrap: wrap; align-items: center; gap: 0 10px; padding: 0 10px 0 16px;
  background: var(--panel); border-bottom: 1px solid var(--line);
}
.brand { display: flex; align-items: center; gap: 9px; margin-right: 12px; font: 600 20px var(--serif); }
.brand img { width: 26px; }
.tabs { display: flex; }
.tabs a { padding: 0 14px; line-height: 48px; color: var(--dim); font-weight: 600; }
.tabs a:hover { color: var(--text); text-decoration: none; }
.tabs [aria-current] { color: var(--text); box-shadow: inset 0 -2px var(--gold); }
.search { position: relative; flex: 1 1 100px; max-width: 480px; margin: 8px auto 8px 0; }
.search input { width: 100%; }
.search kbd { position: absolute; right: 7px; top: 7px; pointer-events: none; }
.search input:is(:focus, :not(:placeholder-shown)) + kbd { display: none; }
.bar .warning { color: var(--bad); }
.banner .notice { border-width: 0 0 1px; border-radius: 0; padding-block: 4px; }
.banner .progress { padding-block: 4px; }
.notice .problems { max-height: 20dvh; overflow: auto; gap: 2px; margin-block: 4px; }
.banner .title > div { flex: 1; }
.dragged-over .views { opacity: .5; }
.pick { overflow-wrap: anywhere; }
@media (pointer: coarse) { .for-keyboards, .search kbd { display: none; } }
.views { flex: 1; min-height: 0; display: flex; }
.views > * { flex: 1; min-width: 0; }

dialog {
  width: min(640px, 94vw); padding: 0; color: inherit; background: var(--panel);
  border: 1px solid var(--line); border-radius: 10px; box-shadow: 0 20px 60px #000a;
}
dialog.wide { width: min(1000px, 94vw); }
dialog::backdrop { background: #05070aa8; }
.sheet { display: grid; gap: 12px; padding: 16px 22px 22px; }
.keys .facts { grid-template-columns: 190px 1fr; gap: 4px 18px; }
.problems { display: grid; gap: 6px; padding-left: 18px; overflow-wrap: anywhere; }
`;
