// The list of everyone in the world. Only the rows in view are on the page.
import { backend } from '../backend.js';
import { store, update, useStore } from '../store.js';
import { html, isTyping, useEffect, useKept, useKeys, useLayoutEffect, useMemo, useRef, useState } from '../ui.js';
import { clamp } from './camera.js';
import { coatOf, healthInk, questInk } from './coats.js';
import { Frame } from './frame.js';

/** @typedef {{key: string, title: string, order: number, members: number[]}} Group */

const rowHeight = 24; // as in map.css
const allOnPage = 120; // rows
const between = 200; // milliseconds from one frame to asking for the next

/**
 * Returns the groups of those whose name, species or state holds every word of a search.
 * @param {Frame} frame
 * @param {string} search
 */
function groupsOf(frame, search) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  /** @type {Map<string, Group>} */
  const groups = new Map();
  const ofLook = frame.head.looks.map(({ kind, species, title, boss }) => {
    if (kind === 'crowd') return null;
    const shared = { player: 'Players', townsperson: 'Townsfolk' }[kind];
    const key = shared ? kind : `${kind} ${species}`;
    const order = kind === 'player' ? 0 : boss ? 1 : kind === 'creature' ? 2 : kind === 'monster' ? 3 : 4;
    if (!groups.has(key)) groups.set(key, { key, title: shared ?? title ?? species.replaceAll('_', ' '), order, members: [] });
    return groups.get(key);
  });
  for (let i = 0; i < frame.count; i++) {
    const group = ofLook[frame.lookNumber(i)];
    const text = group && words.length > 0 ? `${frame.name(i)} ${frame.look(i).species} ${group.title} ${frame.state(i)}`.toLowerCase() : '';
    if (words.length === 0 || words.every((word) => text.includes(word))) group?.members.push(i);
  }
  // Townsfolk change places in a frame as they gain and lose their bodies.
  groups.get('townsperson')?.members.sort((a, b) => frame.key(a) - frame.key(b));
  // A throng goes last, or it would bury the rest.
  const place = (/** @type {Group} */ { order, members }) => (members.length > allOnPage ? members.length : order);
  return [...groups.values()].filter(({ members }) => members.length > 0).sort((a, b) => place(a) - place(b));
}

/** @param {{frame: Frame, i: number, top: number, selected: boolean}} props */
function Member({ frame, i, top, selected }) {
  const who = frame.someone(i);
  const look = frame.look(i);
  const health = frame.health(i);
  const marker = frame.head.markers.find((m) => m.who === who.id);
  return html`<div class="cast-row ${frame.alive(i) ? '' : 'dead'}" id="cast-${who.id}" role="treeitem" aria-level="2" aria-selected=${selected} data-name=${who.name} style=${{ top: `${top}px` }}
      title="${who.name}: ${[frame.state(i), `${Math.ceil(100 * health)}% health`].filter(Boolean).join(', ')}"
      onClick=${() => update({ selected: who })} onDblClick=${() => update({ followed: who })}>
    <i class="cast-coat ${look.elite || look.boss ? 'ranked' : ''}" style=${{ background: coatOf(look) }} />
    <span class="cast-name">${who.name || look.species}</span>
    ${marker && html`<b style=${{ color: questInk(marker.colour) }}>${marker.symbol}</b>`}
    <span class="cast-state">${frame.state(i).replace(/^(Combat|Idle)\.(?=.)/, look.kind === 'monster' ? '' : '$&')}</span>
    ${frame.alive(i) && health < 1 && html`<span class="cast-health"><i style=${{ width: `${100 * health}%`, background: healthInk(health) }} /></span>`}
  </div>`;
}

/** Returns the latest frame of the whole world. */
function useEveryone() {
  const [frame, setFrame] = useState(/** @type {Frame | null} */ (null));
  useEffect(() => {
    let timer = 0;
    const ask = () => stream.send({ player: store.player?.id });
    const stream = backend.stream('cast', (buffer) => {
      setFrame(new Frame(buffer));
      clearTimeout(timer);
      timer = setTimeout(ask, store.status.playing ? between : 0);
    });
    ask();
    return () => {
      clearTimeout(timer);
      stream.close();
    };
  }, [useStore((s) => s.player?.id)]);
  return frame;
}

function SessionCast() {
  const frame = useEveryone();
  const selected = useStore((s) => s.selected?.id);
  const [search, setSearch] = useKept('cast search', '', store.status.session);
  const [folded, setFolded] = useKept('cast folds', /** @type {string[]} */ ([]), store.status.session);
  const [scrolled, setScrolled] = useState(0);
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const groups = useMemo(() => (frame ? groupsOf(frame, search) : []), [frame, search]);
  /** A row is a group, or the index of a body. */
  const rows = useMemo(() => /** @type {(Group | number)[]} */ ([]).concat(...groups.map((group) => (folded.includes(group.key) && !search ? [group] : [group, ...group.members]))), [groups, folded]);
  const chosen = useMemo(() => rows.indexOf(frame?.find(selected) ?? -1), [rows, selected]);

  useLayoutEffect(() => {
    const box = list.current;
    if (box && chosen >= 0) box.scrollTop = clamp(box.scrollTop, (chosen + 1) * rowHeight - box.clientHeight, (chosen - 1) * rowHeight);
  }, [selected, chosen >= 0]);
  useKeys((event) => {
    if (event.key !== '/' || isTyping(event)) return;
    event.preventDefault();
    field.current?.focus();
    field.current?.select();
  });

  /** @param {KeyboardEvent} event */
  const move = (event) => {
    const inField = event.target === field.current;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, ...(inField && { Enter: 1 }) }[event.key];
    if (inField && event.key === 'Escape') {
      setSearch('');
      list.current?.focus();
    }
    if (!step || !frame) return;
    event.preventDefault();
    let at = clamp(chosen < 0 ? 0 : chosen + step, 0, rows.length - 1);
    while (typeof rows[at] === 'object') at += chosen < 0 ? 1 : Math.sign(step);
    const row = rows[at];
    if (typeof row === 'number') update({ selected: frame.someone(row) });
  };
  /** @param {string} key */
  const fold = (key) => setFolded(folded.includes(key) ? folded.filter((other) => other !== key) : [...folded, key]);

  const first = clamp(Math.floor(scrolled / rowHeight) - 20, 0, Math.max(0, rows.length - allOnPage));
  const total = groups.reduce((sum, { members }) => sum + members.length, 0);
  return html`<div class="cast" onKeyDown=${move}>
    <input ref=${field} type="search" aria-label="Search by name, species or state" placeholder="Search ${total.toLocaleString('en')}  ( / )" value=${search}
      onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ e) => setSearch(e.currentTarget.value)} />
    <div class="cast-list" ref=${list} tabindex="0" role="tree" aria-label="Everyone in the world" aria-activedescendant=${chosen >= 0 ? `cast-${selected}` : undefined}
        onScroll=${() => setScrolled(list.current?.scrollTop ?? 0)}>
      <div style=${{ height: `${rows.length * rowHeight}px` }}>
        ${frame && rows.slice(first, first + allOnPage).map((row, k) => (typeof row === 'number'
          ? html`<${Member} key=${frame.id(row)} frame=${frame} i=${row} top=${(first + k) * rowHeight} selected=${first + k === chosen} />`
          : html`<button class="cast-row cast-group" key=${row.key} role="treeitem" aria-level="1" aria-expanded=${typeof rows[first + k + 1] === 'number'} style=${{ top: `${(first + k) * rowHeight}px` }} onClick=${() => fold(row.key)}>
              <span class="cast-name">${row.title}</span><span class="cast-state numbers">${row.members.length.toLocaleString('en')}</span>
            </button>`))}
      </div>
      ${frame && rows.length === 0 && html`<p class="empty">${search ? 'Nobody matches.' : 'Nobody is in this world yet.'}</p>`}
    </div>
    ${frame && frame.head.more > 0 && html`<p class="empty">${frame.head.more.toLocaleString('en')} more are not listed.</p>`}
  </div>`;
}

export function Cast() {
  return html`<${SessionCast} key=${useStore((s) => s.status.session)} />`;
}
