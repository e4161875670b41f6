// The events near the playhead, in words.
import { act, store, toast, update, useCall, useStore } from '../store.js';
import { html, IconButton, isTyping, runText, useKept, useKeys, useLayoutEffect, useRef } from '../ui.js';
import { sorts } from './paint.js';
import { freshness, playhead, scrub } from './scrub.js';

/** @typedef {{number: number, tick: number, sort: string, who: string, other: string, name: string, text: string}} Happening see `Event` in package chronicle */

const COUNT = 40; // on either side of the playhead
const marked = Object.keys(sorts).filter((sort) => sorts[sort][2] || sort === 'reload');

/** Returns the playhead, but only a few times a second while it plays. @param {typeof store} s */
const pace = (s) => (s.status.playing ? `at ${Math.floor(performance.now() / 250)}` : playhead());

export function Events() {
  const [words, setWords] = useKept('event words', '', store.status.session);
  const [sort, setSort] = useKept('event sort', '', store.status.session);
  const [own, setOwn] = useKept('own events', false, store.status.session);
  const selected = useStore((s) => s.selected);
  useStore(pace);
  const tick = playhead();
  const filter = { words, sorts: sort === 'marked' ? marked : sort ? [sort] : [], selected: own ? selected?.id : '' };
  /** @type {{result?: Happening[], error?: string}} */
  const { result, error } = useCall('events', { ...filter, tick, count: COUNT }, [useStore(freshness)]);
  const events = result ?? [];
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const clicked = useRef({ number: 0, tick: NaN, top: 0 });

  // The playhead stays in the middle, but a row that was clicked stays under the pointer.
  useLayoutEffect(() => {
    const box = /** @type {HTMLElement} */ (list.current);
    const held = clicked.current.tick === tick && box.querySelector(`[data-number="${clicked.current.number}"]`);
    const row = held || box.querySelector('.tl-now');
    if (row instanceof HTMLElement) box.scrollTop = row.offsetTop - (held ? clicked.current.top : box.clientHeight * 0.6);
  }, [result, tick]);

  /** @param {1 | -1} way */
  const hop = async (way) => {
    const from = playhead();
    /** @type {Happening[] | undefined} */
    const near = await act('events', { ...filter, tick: way > 0 ? from : from - 1, count: 1 });
    const next = near?.find((e) => (e.tick - from) * way > 0);
    if (next) await scrub(next.tick);
    else if (near) toast(`There is no ${way > 0 ? 'later' : 'earlier'} event.`);
  };
  useKeys((event) => !isTyping(event) && (event.key === '[' || event.key === ']') && hop(event.key === ']' ? 1 : -1));

  /** @param {Happening} e */
  const row = (e) => {
    /** @param {{currentTarget: HTMLElement}} event */
    const go = ({ currentTarget }) => {
      clicked.current = { number: e.number, tick: e.tick, top: currentTarget.offsetTop - (list.current?.scrollTop ?? 0) };
      if (e.who) update({ selected: { id: e.who, name: e.name } });
      void scrub(e.tick);
    };
    return html`<button key=${e.number} data-number=${e.number} class=${e.tick > tick ? 'tl-event tl-later' : 'tl-event'} aria-current=${e.tick === tick} onClick=${go}>
      <span class="faint numbers">${runText(e.tick / store.status.rate)}</span>
      <svg viewBox="-6 -6 12 12" aria-hidden="true"><path fill=${sorts[e.sort][1]} d=${sorts[e.sort][2] ?? 'M-1.5-1.5h3v3h-3z'} /></svg>
      <span><b>${e.name}</b> ${e.text}</span>
    </button>`;
  };
  return html`<section class="tl-events" aria-label="Events">
    <div class="row tl-bar">
      <input type="search" aria-label="Filter the events" placeholder="Filter events" value=${words} onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ e) => setWords(e.currentTarget.value)} />
      <select aria-label="Sort of event" value=${sort} onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ e) => setSort(e.currentTarget.value)}>
        <option value="">All</option>
        <option value="marked">Marked</option>
        ${Object.entries(sorts).map(([id, [title]]) => html`<option value=${id}>${title}</option>`)}
      </select>
      <button class="small" aria-pressed=${own && !!selected} disabled=${!selected} title="Only those in which the selected one has a part" onClick=${() => setOwn(!own)}>Selected</button>
      <${IconButton} icon="earlier" label="Previous event ([)" onClick=${() => hop(-1)} />
      <${IconButton} icon="later" label="Next event (])" onClick=${() => hop(1)} />
    </div>
    <div class="tl-list" ref=${list}>
      ${events.filter((e) => e.tick <= tick).map(row)}
      ${events.length > 0 ? html`<hr class="tl-now" />` : html`<p class="empty">${error ?? (words || sort || filter.selected ? 'No event fits the filter.' : 'Nothing has happened yet.')}</p>`}
      ${events.filter((e) => e.tick > tick).map(row)}
    </div>
  </section>`;
}
