/** The record browser. */
export const RECORDS = `
.records { display: flex; }
.types {
  width: 228px; flex: none; overflow: auto; padding-bottom: 16px; scroll-padding-top: 40px;
  background: var(--panel); border-right: 1px solid var(--line);
}
.types h3 {
  position: sticky; top: 0; padding: 14px 16px 6px; background: var(--panel);
  text-transform: none; letter-spacing: 0; font: 12px var(--mono); overflow-wrap: anywhere;
}
.types a { display: flex; justify-content: space-between; gap: 8px; padding: 3px 16px; color: inherit; }
.types a:hover, .item:hover { background: var(--raised); text-decoration: none; }
.types .dim { font-variant-numeric: tabular-nums; font-size: 13px; }
.types [aria-current], .item[aria-selected=true] { background: var(--gold-wash); color: var(--gold); }
.types .progress, .types .notice, .listing .status { margin: 8px 16px; }

.listing { flex: 1; min-width: 0; display: flex; flex-direction: column; }
.listing:has(+ :not([hidden])) { flex: 0 0 336px; border-right: 1px solid var(--line); }
.listing .title { padding: 12px 16px; border-bottom: 1px solid var(--line); white-space: nowrap; }
.listing .title:empty { border: 0; }
.listing h2 { overflow: hidden; text-overflow: ellipsis; }
.filter { flex: none; }
.listing .filter { margin: 8px 16px; }
.virtual { flex: 1; min-height: 0; overflow: hidden scroll; overflow-anchor: none; contain: strict; }
.virtual:focus-visible:has([aria-selected=true]) { outline: none; }
.virtual:focus-visible [aria-selected=true] { outline: 2px solid var(--gold); outline-offset: -2px; }
.spacer { position: relative; overflow: clip; }
.item { position: absolute; cursor: pointer; white-space: nowrap; padding: 0 16px; contain: strict; }
.item.line { display: flex; align-items: center; gap: 14px; font-size: 13px; }
.item .size { margin-left: auto; }
.item.tile { display: grid; place-content: center; justify-items: center; gap: 4px; padding: 0; border-radius: 8px; }
.item.tile .id { font-size: 12px; }
.item.match { display: grid; align-content: center; border-bottom: 1px solid var(--panel); }
.item.match > div { overflow: hidden; text-overflow: ellipsis; }
.item.match .dim, .item.match .id { font-size: 12px; }
.item.weenie { grid-template-columns: 32px 1fr; column-gap: 10px; }
.item.weenie .thumbnail { grid-row: span 2; align-self: center; width: 32px; height: 32px; border-radius: 3px; }
.item.tile:has(.name) { grid-template-columns: 100%; padding-inline: 6px; }
.item.tile .name { max-width: 100%; font-size: 13px; }
.thumbnail { width: 84px; height: 84px; flex: none; object-fit: contain; border-radius: 5px; background: var(--checks); }
.thumbnail:is(.pending, .GfxObj, .Setup) { background: radial-gradient(#303a49, #1b212a); }
.thumbnail.LandBlockInfo { background: var(--ground); }
.item.tile .dim { font-size: 12px; line-height: 1; }
.thumbnail:is(.Palette, .PalSet) { object-fit: fill; }
.thumbnail.absent {
  background: linear-gradient(to top left, #0000 49%, #3a4555 0 51%, #0000 0), var(--panel);
}

.record { flex: 1; min-width: 0; overflow: auto; padding: 16px 24px 48px; }
.record > :not(.to-list) + * { margin-top: 20px; }
.to-list { display: none; }
.record[aria-busy] { opacity: .5; transition: opacity .2s .2s; }
.record header { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 10px 20px; }
.record h2 { font-size: 22px; }
.record h2 .id { font-size: 18px; font-weight: 400; color: var(--gold); }
.weenie-title { display: flex; align-items: center; gap: 14px; overflow-wrap: anywhere; }
.weenie-title canvas { flex: none; width: 64px; border-radius: 6px; image-rendering: pixelated; }
.record h3 { margin-bottom: 10px; padding-bottom: 6px; border-bottom: 1px solid var(--line); }
.preview { border: 1px solid var(--line); border-radius: 10px; overflow: hidden; background: var(--panel); }
.preview figcaption { padding: 10px 14px; gap: 8px 20px; border-top: 1px solid var(--line); }
.preview figcaption:not(:has(> :not([hidden]))) { display: none; }
.preview .readout { margin-left: auto; }
.preview audio { height: 34px; }
.picture { display: grid; grid-template-columns: 100%; place-items: center; padding: 16px; position: relative; }
.picture canvas { display: block; max-width: 100%; }
.picture .checkered { background: var(--checks); }
.picture .on-white { background: white; }
.picture .colors { width: 100%; }
.picture .waveform { width: 100%; height: 120px; color: var(--gold); }
.plan { position: relative; }
.plan canvas { max-height: 300px; }
.plan .mark {
  position: absolute; width: 18px; height: 18px; margin: -9px; border-radius: 50%;
  border: 3px solid white; box-shadow: 0 0 0 2px #000a, inset 0 0 0 1px #000a;
}
.picture.model { padding: 0; --height: min(420px, 50dvh); }
.picture.model:has(.progress) { min-height: var(--height); }
.picture.model canvas { width: 100%; height: var(--height); cursor: grab; touch-action: none; }
.picture.model .status { position: absolute; inset: auto 16px 16px; }
.picture.model .status:only-child:has(.notice) { position: static; margin: 16px; }
.preview input[type=text] { width: 190px; }
.preview input[type=range] { width: 100px; }

.fields { font: 13px/1.75 var(--mono); }
.fields .nested { margin-left: 5px; padding-left: 14px; border-left: 1px solid var(--line); }
.field { display: flex; padding-left: 16px; border-radius: 4px; }
.sought { background: var(--gold-wash); }
.fields summary { cursor: pointer; list-style: none; border-radius: 4px; }
.fields summary:not(.sought):hover { background: var(--raised); }
.fields summary::before { content: "▸"; display: inline-block; width: 16px; color: var(--dim); }
.fields [open] > summary::before { content: "▾"; }
.fields .key { flex: none; max-width: 60%; margin-right: 14px; color: #c3cad5; overflow-wrap: anywhere; }
.fields .values { display: flex; flex-wrap: wrap; gap: 0 14px; min-width: 0; }
.fields .text { color: var(--string); white-space: pre-wrap; overflow-wrap: anywhere; unicode-bidi: isolate; }
.fields :is(.number, .word) { color: #f0d3a0; }
.fields pre { font: inherit; color: var(--dim); overflow: auto; }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(168px, 1fr)); gap: 8px; }
.cards > button { align-self: center; }
.card {
  display: flex; align-items: center; gap: 10px; min-height: 54px; padding: 4px 10px; overflow: hidden;
  border: 1px solid var(--line); border-radius: 8px; background: var(--panel); white-space: nowrap;
}
a.card:hover { background: var(--raised); text-decoration: none; }
.card > div { min-width: 0; }
.card .dim { font-size: 12px; overflow: hidden; text-overflow: ellipsis; }
.card .thumbnail { width: 40px; height: 40px; margin-left: -4px; }

@media (max-width: 1100px) {
  .types { width: 190px; }
  .listing:has(+ :not([hidden])) { flex-basis: 232px; }
}
@media (max-width: 800px) {
  .records:has(.record:not([hidden])) > :not(.record) { display: none; }
  .record { padding-inline: 14px; }
  .to-list { display: inline-flex; margin-bottom: 14px; }
}
@media (max-width: 480px) {
  .types { width: 42%; }
  .types a, .types h3, .listing .title, .item.line, .item.match { padding-inline: 10px; }
  .listing .filter { margin-inline: 10px; }
}
`;
