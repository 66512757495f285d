import { html } from "./markup.ts";

/** Paper always gets the light colours. */
export const STYLE = html`<style>
:root { color-scheme: light dark; --page: #fff; --card: #f4f5f7; --text: #1b1f24; --muted: #59636e; --line: #d9dde3;
  --charged: #2563c9; --covered: #e0a23c; --both: #6b7a90 }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #14171c; --card: #1e232b; --text: #e6e9ee; --muted: #9aa5b1; --line: #333b46;
    --charged: #5b9bf8; --covered: #c98f2e; --both: #8493a8 }
}
body { max-width: 58rem; margin: 0 auto; padding: 1.5rem 1.25rem; background: var(--page); color: var(--text);
  font: .95rem/1.45 system-ui, sans-serif; overflow-wrap: anywhere; font-variant-numeric: tabular-nums }
h1 { margin: 0; font-size: 1.5rem }
h2 { margin: 1.6rem 0 .5rem; font-size: 1.05rem; break-after: avoid }
p { margin: .4rem 0 }
.muted, dt, thead, .part, .notes, summary { color: var(--muted) }
dl { display: flex; flex-wrap: wrap; gap: .6rem; margin: 1rem 0 .7rem }
dl div { flex: 1 1 auto; padding: .55rem .8rem; border-radius: 6px; background: var(--card) }
dt, thead, .notes, .legend, summary { font-size: .85rem }
dd { margin: 0; font-size: 1.35rem; font-weight: 600 }
svg { display: block }
svg text { fill: var(--muted); font-size: 12px }
svg line { stroke: var(--line) }
.charged { fill: var(--charged) }
.covered { fill: var(--covered) }
.both { fill: var(--both) }
.part svg { opacity: .5 }
.legend svg { display: inline; margin-right: .35rem }
.legend span { margin-right: 1rem }
table { width: 100%; border-collapse: collapse }
tr, li { break-inside: avoid }
th, td { padding: .22rem 0 .22rem .7rem; font-weight: normal; text-align: right }
td, thead th { width: 4.6rem; white-space: nowrap }
th:first-child { width: 32%; padding-left: 0; text-align: left; white-space: normal }
tbody tr:not(.part) { border-top: 1px solid var(--line) }
.part { font-size: .9rem }
.part th:first-child { padding-left: 1.1rem }
.bar { width: auto }
ol, ul { margin: 0; padding-left: 1.3rem }
ol li { margin-bottom: .45rem }
ol div { color: var(--muted) }
@media screen and (max-width: 40rem) { .tokens, .requests, .share { display: none } }
@media print { :root { color-scheme: light; font-size: 13px } body { padding: 0 } dl div { border: 1px solid var(--line) }
  details:not([open]) { display: none } }
</style>`;
