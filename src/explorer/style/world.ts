/** The world view and its map. */
export const WORLD = `
.world { display: flex; }
.scene { flex: 1; min-width: 0; min-height: 0; position: relative; overflow: hidden; }
.scene > canvas { position: absolute; width: 100%; height: 100%; touch-action: none; cursor: crosshair; }
.scene > canvas:focus-visible { outline: 1px solid #e3b45f80; outline-offset: -1px; }
.scene > progress { position: absolute; background: none; }
.scene > .status { position: absolute; left: 50%; top: 45%; translate: -50% -50%; width: min(480px, 90%); }
.scene .notice, .scene .progress { padding: 18px 20px; border-radius: 10px; box-shadow: 0 10px 40px #0008; }
.scene .progress { background: var(--panel); }
.scene .notice { background: var(--panel); color: var(--text); }
.way-back { position: absolute; left: 50%; bottom: 24px; translate: -50%; }
.pin {
  position: absolute; translate: -50% -100%; display: grid; justify-items: center;
  pointer-events: none; white-space: nowrap; filter: drop-shadow(0 1px 2px #000);
}
.pin span { padding: 1px 8px; border-radius: 10px; font-size: 12px; font-weight: 600; background: var(--gold); color: #1c1506; }
.pin::after { content: ""; width: 10px; height: 22px; background: var(--gold); clip-path: polygon(0 0, 100% 0, 50% 100%); }
.controls {
  width: 284px; flex: none; padding: 16px; overflow: auto;
  background: var(--panel); border-left: 1px solid var(--line);
}
.undrawable .controls { display: none; }
.controls > * { flex: none; }
.controls .row.tight { gap: 6px; }
.controls [type=text] { flex: auto; }
.go-to { position: relative; }
.suggestions {
  position: absolute; inset: calc(100% + 4px) 0 auto; z-index: 1; padding: 4px;
  border: 1px solid var(--line); border-radius: 6px; background: var(--raised); box-shadow: 0 10px 30px #000a;
}
.suggestions > div {
  display: flex; justify-content: space-between; align-items: baseline; gap: 10px;
  padding: 5px 8px; border-radius: 4px; cursor: pointer;
}
.suggestions > :is(:hover, [aria-selected=true]) { background: var(--gold-wash); }
.suggestions .dim, .matches .dim { flex: none; font-size: 12px; }
.matches { display: flex; flex-direction: column; gap: 4px; max-height: 260px; overflow: auto; }
.matches button { height: auto; padding-block: 4px; justify-content: start; text-align: left; }
.matches button > span { display: grid; }
.matches button .dim { overflow: hidden; text-overflow: ellipsis; }
.actions { display: grid; grid-template-columns: 1fr 1fr; gap: 6px; }
.actions [aria-pressed=true] { border-color: var(--gold); color: var(--gold); background: var(--gold-wash); }
.controls :is(fieldset, section) { margin: 4px 0 0; padding: 14px 0 0; border: 0; border-top: 1px solid var(--line); }
.setting label { display: grid; grid-template-columns: 1fr auto; gap: 3px; }
.setting input { order: 1; grid-column: span 2; }
.switches { display: grid; grid-template-columns: 1fr 1fr; gap: 5px; }
.picked { gap: 8px; font-size: 13px; }
.picked .facts { gap: 3px 10px; }
.picked a + .dim { display: inline-block; margin-left: .5em; font-size: 12px; }
.loc { font: 11px/1.5 var(--mono); color: var(--dim); user-select: all; }

.dungeons { display: flex; flex-direction: column; gap: 10px; height: 68dvh; }
.dungeons .progress { flex: none; }
.chart { display: grid; align-items: center; min-height: 68dvh; }
.chart > .progress, .chart > .notice { width: 60%; margin: auto; }
.chart canvas {
  width: 100%; height: 68dvh; border-radius: 8px; background: var(--ground); color: var(--gold);
  cursor: none; touch-action: none;
}

@media (max-width: 600px) {
  .world { flex-direction: column; }
  .actions { grid-template-columns: repeat(4, auto); }
  .sheet { padding-inline: 12px; }
  .chart .title { flex-direction: column; gap: 0; }
  .controls { width: auto; max-height: 40%; border-left: 0; border-top: 1px solid var(--line); }
}
`;
