// The state graph: where it is, how it came there, and what leads from each state to the next.
import { html, useMemo, useState } from '../ui.js';
import { arrow, boxHeight, layOut } from './layout.js';
import { arrival, mainOf, Sourced, stateText } from './parts.js';

/** @import { Change, Design, Subject } from './types.js' */

/** @param {string} name '' stands for any state */
const labelOf = (name) => name || 'any state';

/**
 * @param {Design} design
 * @param {number} width
 */
function draw({ start, states, changes }, width) {
  const crossing = changes.filter((c) => mainOf(c.from) !== mainOf(c.to)).map((c) => ({ from: mainOf(c.from), to: mainOf(c.to) }));
  const links = [...new Map(crossing.map((link) => [`${link.from}.${link.to}`, link])).values()];
  const names = [...new Set([start || states[0], ...states, ...links.flatMap((link) => [link.from, link.to])].map(mainOf))];
  const { boxes, height } = layOut(names, links, width, labelOf);
  /** @param {{from: string, to: string}} link */
  const route = (link) => {
    const [from, to] = [link.from, link.to].map((name) => boxes.find((box) => box.name === name));
    return from && to ? [{ ...link, ...arrow(from, to, boxes, [width / 2, height / 2]) }] : [];
  };
  return { boxes, height, route, edges: links.flatMap(route) };
}

/** @param {{title: string, changes: Change[], taken: (change: Change) => boolean}} props */
function Ways({ title, changes, taken }) {
  const ways = [...new Set(changes.map((c) => JSON.stringify([c.from, c.to])))].map((way) => /** @type {string[]} */ (JSON.parse(way)));
  return ways.length > 0 && html`<section class="insp-ways">
    <header><h3>${title}</h3></header>
    ${ways.map(([from, to]) => html`<div class="insp-way" key=${`${from} ${to}`}>
      <span class="faint">${labelOf(from)} to</span> <b>${stateText(to)}</b>
      ${changes.filter((c) => c.from === from && c.to === to).map((c) => html`<div class="insp-cause ${taken(c) ? 'lit' : ''}">
        <${Sourced} source=${c.source}><span class="insp-grow">${c.when || 'whenever this is reached'}</span><//>
      </div>`)}
    </div>`)}
  </section>`;
}

/** @param {Subject & {wide: boolean}} props */
export function States({ card, design, answer, ask, wide }) {
  const width = wide ? 520 : 396;
  const { boxes, height, edges, route } = useMemo(() => draw(design, width), [design, width]);
  const [picked, pick] = useState(/** @type {{from?: string, to: string} | null} */ (null));
  const [hovered, hover] = useState(/** @type {string | null} */ (null));
  const now = mainOf(card.state ?? '');
  const entry = arrival(answer?.entries ?? [], now);
  const last = entry?.cause?.at(-1)?.source;
  const left = mainOf(entry?.from ?? '');
  const possible = design.changes.filter((c) => entry && mainOf(c.to) === now && [left, ''].includes(mainOf(c.from)));
  const exact = possible.filter((c) => last && c.source?.file === last.file && c.source.line === last.line);
  const came = entry && { from: mainOf((exact[0] ?? possible.find((c) => c.from) ?? possible[0])?.from ?? left), to: now };
  const isCame = (/** @type {{from: string, to: string}} */ edge) => edge.from === came?.from && edge.to === came.to;
  const unlisted = came && !edges.some(isCame) ? route(came) : []; // a message can set any state
  const focus = picked?.to ?? now;
  const ofEdge = picked?.from !== undefined;
  /** @param {{from: string, to: string}} edge */
  const look = (edge) => {
    if (ofEdge && edge.from === picked.from && edge.to === picked.to) return 'picked';
    if (isCame(edge)) return 'lit';
    const about = hovered ?? (ofEdge ? null : focus);
    return edge.from === about || (!edge.from && about !== null && edge.to !== about) ? 'out' : edge.to === about && about !== now ? 'in' : 'rest';
  };
  const order = ['rest', 'in', 'out', 'lit', 'picked'];
  /** @param {{from?: string, to: string}} choice */
  const chooses = (choice) => ({
    role: 'button',
    tabindex: 0,
    onClick: () => pick(choice.to === now && choice.from === undefined ? null : choice),
    onKeyDown: (/** @type {KeyboardEvent} */ event) => event.key === 'Enter' && pick(choice),
  });
  const between = (/** @type {(from: string, to: string) => boolean} */ test) => design.changes.filter((c) => test(mainOf(c.from), mainOf(c.to)));
  const ways = (/** @type {string} */ title, /** @type {Change[]} */ changes) => html`<${Ways} title=${title} changes=${changes} taken=${(/** @type {Change} */ c) => exact.includes(c)} />`;
  const subs = design.states.filter((state) => mainOf(state) === focus);
  return html`<svg class="insp-graph" viewBox="0 0 ${width} ${height}" role="group" aria-label="State graph">
      ${[...edges, ...unlisted].sort((a, b) => order.indexOf(look(a)) - order.indexOf(look(b))).map((edge) => html`<g key=${`${edge.from}.${edge.to}`}
        class="insp-edge ${look(edge)} ${edge.from && edges.includes(edge) ? '' : 'dashed'}" data-from=${edge.from} data-to=${edge.to} ...${chooses({ from: edge.from, to: edge.to })} tabindex="-1">
        <title>${[`${labelOf(edge.from)} to ${edge.to}`, ...new Set(between((from, to) => from === edge.from && to === edge.to).map((c) => c.when))].filter(Boolean).join('\n')}</title>
        <path class="reach" d=${edge.line} /><path class="line" d=${edge.line} /><path class="head" d=${edge.head} />
      </g>`)}
      ${boxes.map((box) => html`<g key=${box.name} class="insp-state ${box.name === now ? 'lit' : ''} ${box.name ? '' : 'any'} ${!ofEdge && picked?.to === box.name ? 'picked' : ''}"
        aria-label=${labelOf(box.name)} aria-current=${box.name === now} ...${chooses({ to: box.name })} onMouseEnter=${() => hover(box.name)} onMouseLeave=${() => hover(null)}>
        <rect x=${box.x - box.width / 2} y=${box.y - boxHeight / 2} width=${box.width} height=${boxHeight} rx=${box.name === mainOf(design.start) ? 13 : 6} />
        <text x=${box.x} y=${box.y + 4.5}>${box.label}</text>
      </g>`)}
    </svg>
    <p class="insp-key"><i class="lit" />it came by <i class="out" />ways out <i class="in" />ways in</p>
    ${ofEdge ? ways('What takes this arrow', between((from, to) => from === picked.from && to === picked.to)) : html`
      <div class="insp-subs">
        <b>${labelOf(focus)}</b>
        ${subs.length > 1 && subs.map((state) => html`<button class="small ${state === card.state ? 'lit' : ''}" title="Why not ${state}?" onClick=${() => ask(state)}>.${state.slice(focus.length + 1)}</button>`)}
        ${focus && focus !== now && html`<button class="small primary" onClick=${() => ask(focus)}>Why not ${focus}?</button>`}
      </div>
      ${!picked && came && ways('It came by', exact.length ? exact : possible)}
      ${ways('Ways out', between((from, to) => (from === focus || !from) && to !== focus))}
      ${ways('Ways in', between((from, to) => from !== focus && to === focus))}
      ${ways('Within it', between((from, to) => from === focus && to === focus))}`}`;
}
