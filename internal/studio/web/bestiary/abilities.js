// A monster's abilities: their shapes, their timings, and how fair they are.
import { backend } from '../backend.js';
import { useCall, useStore } from '../store.js';
import { html, useState } from '../ui.js';
import { number } from './words.js';

/** @typedef {import('./card.js').Ability} Ability */
/** @typedef {{id: string, fair: boolean, marginMs: number | null, fairTelegraphS: number | null}} Verdict */

/**
 * The side of the square that holds a shape, in blocks.
 * @param {Ability} a
 */
const extent = (a) => (a.shape === 'line' ? Math.max(a.length, a.width) : 2 * a.radius);

/** @param {Ability} a */
function outline({ shape, radius, inner, angle, length, width }) {
  const circle = (/** @type {number} */ r) => `M0 ${r}A${r} ${r} 0 1 1 0 ${-r}A${r} ${r} 0 1 1 0 ${r}z`;
  if (shape === 'line') return `M${-width / 2} 0v${-length}h${width}v${length}z`;
  if (shape !== 'cone' || angle >= 360) return circle(radius) + (inner ? circle(inner) : '');
  const [x, y] = [radius * Math.sin(angle * Math.PI / 360), -radius * Math.cos(angle * Math.PI / 360)];
  return `M0 0L${-x} ${y}A${radius} ${radius} 0 ${Number(angle > 180)} 1 ${x} ${y}z`;
}

/** @param {Ability} a */
function measures(a) {
  if (a.shape === 'line') return `line, ${number(a.length)} by ${number(a.width)}`;
  return `${a.shape}, radius ${a.inner ? `${number(a.inner)} to ` : ''}${number(a.radius)}${a.shape === 'cone' ? `, ${number(a.angle)}°` : ''}`;
}

/** @param {{ability: Ability, side: number, body: number}} props */
function Shape({ ability: a, side, body }) {
  const step = side > 200 ? 50 : side > 30 ? 5 : 1;
  const middle = a.shape === 'line' ? a.length / 2 : a.shape === 'cone' && a.angle <= 180 ? a.radius / 2 : 0;
  const count = Math.ceil(side / step);
  const grid = Array.from({ length: 2 * count + 1 }, (_, i) => `M${(i - count) * step} ${-side}V${side}M${-side} ${(i - count) * step}H${side}`).join('');
  return html`<figure class="beast-shape">
    <svg viewBox="${-side / 2} ${-side / 2 - middle} ${side} ${side}" role="img" aria-label=${measures(a)}>
      <path class="grid" d=${grid} /><path class="mark" d=${outline(a)} />
      <circle class=${a.onTarget ? 'target' : 'body'} r=${a.onTarget ? 0.3 : body / 2} />
    </svg>
    <figcaption class="faint">a square is ${step === 1 ? 'a block' : `${step} blocks`}</figcaption>
  </figure>`;
}

/** @param {{ability: Ability, longest: number, verdict?: Verdict}} props */
function Timings({ ability: a, longest, verdict }) {
  /** @type {(kind: string, from: number, seconds: number) => unknown} */
  const span = (kind, from, seconds) => seconds > 0 && html`<span class=${kind} title=${`${kind} ${number(seconds)} s`}
    style=${{ left: `${100 * from / longest}%`, width: `${100 * seconds / longest}%` }}>${kind} ${number(seconds)} s</span>`;
  const needed = verdict?.marginMs === null || !verdict ? 0 : Math.min(a.telegraph - verdict.marginMs / 1000, longest - a.track);
  return html`<div class="beast-timings">
    <span class="faint">Monster</span><div>${span('track', 0, a.track)}${span('cast', a.track, a.cast)}${span('recovery', a.track + a.cast, a.recovery)}</div>
    <span class="faint">Ground</span><div>${span('telegraph', a.track, a.telegraph)}</div>
    <span class="faint">Player</span><div>${span('escape', a.track, needed)}</div>
  </div>`;
}

/** @param {{verdict: Verdict}} props */
function Margin({ verdict: { fair, marginMs } }) {
  const text = marginMs === null ? 'no escape' : `${Math.abs(Math.round(marginMs))} ms ${fair ? 'to spare' : 'short'}`;
  return html`<span class="badge ${fair ? 'good' : 'bad'}">${fair ? 'fair' : 'unfair'}: ${text}</span>`;
}

/** @param {{monster: {id: string, width: number, abilities: Ability[]}, usualRtt: number}} props */
export function Abilities({ monster: { id, width, abilities }, usualRtt }) {
  const revision = useStore((s) => s.status.revision);
  const [rttMs, setRtt] = useState(usualRtt);
  const [large, setLarge] = useState('');
  const { result, error } = useCall('fairness', { id, rttMs }, [revision]);
  const side = Math.max(width, ...abilities.map(extent)) * 1.15 + 1;
  const verdicts = /** @type {Verdict[]} */ (result?.report.abilities ?? []);
  const longest = Math.max(...abilities.map((a) => a.track + Math.max(a.cast + a.recovery, a.telegraph - Math.min(0, verdicts.find((v) => v.id === a.id)?.marginMs ?? 0) / 1000)));
  /** @type {{ok: boolean, text: string}[]} */
  const checks = [...result?.report.layout ?? [], ...result?.report.readability ?? []];
  return html`<section class="beast-panel" aria-busy=${!error && result?.rttMs !== rttMs}>
    <div class="beast-heading"><h3>Abilities</h3>
      <label class="row">Round trip <input type="range" min="0" max="1000" step="25" value=${rttMs}
        onInput=${(/** @type {import('./words.js').Typed} */ e) => setRtt(Number(e.currentTarget.value))} /><b class="numbers beast-rtt">${rttMs} ms</b></label>
    </div>
    ${abilities.length === 0 && html`<p class="faint">It has only its basic attack.</p>`}
    ${abilities.map((a) => {
      const verdict = verdicts.find((v) => v.id === a.id);
      const query = new URLSearchParams({ id, ability: a.id, rttMs: result?.rttMs, r: String(revision) });
      return html`<div class="beast-ability" key=${a.id}>
        <${Shape} ability=${a} side=${side} body=${width} />
        <div class="beast-stack">
          <div class="beast-heading"><h2>${a.name}</h2>${verdict && html`<${Margin} verdict=${verdict} />`}</div>
          <p>${[measures(a), a.onTarget && (a.count > 1 ? `on ${a.count} targets` : 'on its target'), `${number(a.damage)} damage`, `cooldown ${number(a.cooldown)} s`,
            a.dash && 'dashes', a.interruptible ? 'interruptible' : 'unstoppable'].filter(Boolean).join(' · ')}</p>
          <${Timings} ability=${a} longest=${longest} verdict=${verdict} />
          ${verdict?.fairTelegraphS && html`<p class="faint">Fair from a <code>telegraphS</code> of ${verdict.fairTelegraphS}</p>`}
        </div>
        ${verdict && html`<button class="beast-heat" aria-expanded=${large === a.id} title="Larger or smaller" onClick=${() => setLarge(large === a.id ? '' : a.id)}>
          <img alt=${`Heat map of ${a.name}`} src=${backend.picture(`heat-map?${query}`)} />
        </button>`}
      </div>`;
    })}
    ${checks.length > 0 && html`<h3>Arena and raid</h3>
      <ul class="beast-checks">${checks.map((c) => html`<li><span class="badge ${c.ok ? 'good' : 'bad'}">${c.ok ? 'passed' : 'failed'}</span><span>${c.text}</span></li>`)}</ul>`}
    <p class="faint beast-text">${error ?? result?.players ?? 'Measuring the escapes…'}</p>
  </section>`;
}
