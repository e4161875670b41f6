// One monster's page.
import * as play from '../play/play.js';
import { update, useCall, useStore } from '../store.js';
import { html, useState } from '../ui.js';
import { Abilities } from './abilities.js';
import { Portrait, Traits } from './card.js';
import { GatesOf } from './gates.js';
import { lasting, number, plural, spaced } from './words.js';

/**
 * See `Page` in package cards.
 * @typedef {import('./card.js').Card} Card
 * @typedef {{id: string, hp: number, transition: number, mandatory: boolean, abilities: string[], summons: {id: string, name: string, count: number}[]}} Phase
 * @typedef {{nameplate: string, hp: number, weightClass: string, reactions: {state: string, byHit: {id: string, clip: string, stun: number}[]}[]}} Variant
 * @typedef {Card & {width: number, aggroRadius: number, leashRadius: number, phases: Phase[], hits: string[], variants: Variant[],
 *   values: {title: string, rows: string[][]}[]}} Page
 */

/** @param {{title: string, children: unknown}} props */
const Panel = ({ title, children }) => html`<section class="beast-panel"><h3>${title}</h3>${children}</section>`;

/** @type {(id: string, text: string) => unknown} */
const link = (id, text) => html`<button class="link" onClick=${() => update({ subject: id })}>${text}</button>`;

/** @param {{m: Page}} props */
function Phases({ m }) {
  return html`<div class="beast-phases">${m.phases.map((p, i) => {
    const end = m.phases[i + 1]?.hp ?? 0;
    return html`<div style=${{ flexGrow: p.hp - end }}>
      <b>${spaced(p.id)}</b> <span class="faint numbers">${number(p.hp)}% to ${number(end)}%</span>
      <p>${p.abilities.join(' · ')}</p>
      ${p.summons.map((s) => html`<p>Summons ${s.count} ${link(s.id, s.name)}</p>`)}
      <p class="faint">${[p.transition && `${lasting(p.transition)} of transition`, p.mandatory && 'cannot be skipped'].filter(Boolean).join(', ')}</p>
    </div>`;
  })}</div>`;
}

/** @param {{home: import('./card.js').Home}} props */
function Home({ home: h }) {
  if (h.kind === 'summons') return html`<p>${h.count} summoned by ${link(h.id, spaced(h.id))}</p>`;
  const who = h.kind === 'elite' ? 'its elite' : h.groupSize > 1 ? `${plural(h.count, 'group')} of ${h.groupSize}` : `${h.count} of them`;
  return html`<p><b>${h.kind === 'arena' ? 'Its arena' : `${spaced(h.id)}: ${who}`}</b><br />
    <span class="faint">${h.map || 'flat ground'}, within ${number(h.radius)} of [${h.at.join(', ')}]${h.respawn > 0 && `; back after ${lasting(h.respawn)}`}</span></p>`;
}

/** @param {{m: Page}} props */
function Reactions({ m }) {
  const [index, setIndex] = useState(0);
  return html`<div class="row">${m.variants.map((v, i) => html`<button class="small" aria-pressed=${i === index} onClick=${() => setIndex(i)}>
      ${i ? `Elite, ${number(v.hp)} HP` : 'Usual'}: ${v.weightClass}</button>`)}</div>
    <table class="beast-table">
      <thead><tr><th>While</th>${m.hits.map((hit) => html`<th>${hit} hit</th>`)}</tr></thead>
      <tbody>${(m.variants[index] ?? m.variants[0]).reactions.map((row) => html`<tr><th>${row.state}</th>
        ${row.byHit.map((r) => html`<td class=${r.stun ? '' : 'faint'} title=${`The clip is ${r.clip}`}>${spaced(r.id)}${r.stun > 0 && ` ${number(r.stun)} s`}</td>`)}
      </tr>`)}</tbody>
    </table>`;
}

/** @param {{m: Page, usualRtt: number}} props */
function Monster({ m, usualRtt }) {
  const recording = useStore((s) => s.status.recording);
  const figures = { Level: m.level, HP: m.hp, XP: m.xp, Speed: m.speed, ...(m.nature === 'hostile' && { Aggro: m.aggroRadius }), Leash: m.leashRadius };
  return html`<div class="beast-columns">
    <div class="beast-stack">
      <header class="beast-panel beast-head">
        <${Portrait} id=${m.id} />
        <div class="beast-stack">
          <div class="beast-heading"><h2>${m.name} <code class="faint">${m.id}</code></h2>
            <span class="row">
              ${m.variants.length > 1 && html`<button disabled=${recording} onClick=${() => play.spawnTool('monster', m.id, { elite: true })}>Its elite</button>`}
              <button class="primary" disabled=${recording} onClick=${() => play.spawnTool('monster', m.id)}>Spawn in the world</button>
            </span>
          </div>
          <${Traits} card=${m} />
          <dl>${Object.entries(figures).map(([name, value]) => html`<div><dt class="faint">${name}</dt><dd class="numbers">${number(value)}</dd></div>`)}</dl>
        </div>
      </header>
      ${m.phases.length > 0 && html`<${Panel} title="Phases"><${Phases} m=${m} /><//>`}
      <${Abilities} monster=${m} usualRtt=${usualRtt} />
      <${Panel} title="Gates"><${GatesOf} id=${m.id} /><//>
    </div>
    <div class="beast-stack">
      <${Panel} title="Drops">${m.drops.length === 0 && html`<p class="faint">Nothing.</p>`}
        ${m.drops.map((d) => html`<p class="beast-drop"><span>${d.min < d.max ? `${d.min} to ${d.max}` : d.max} ${spaced(d.item)}</span>
          <meter value=${d.chance} aria-label="Chance" /><span class="numbers">${number(d.chance * 100)}%</span></p>`)}
      <//>
      <${Panel} title="Where it lives">${m.homes.length ? m.homes.map((home) => html`<${Home} home=${home} />`) : html`<p class="faint">No area lists it.</p>`}<//>
      <${Panel} title="Reactions"><${Reactions} m=${m} /><//>
      <${Panel} title="Values">${m.values.map((group, i) => html`<details open=${i === 0}><summary>${group.title}</summary>
        <table class="beast-table"><tbody>${group.rows.map(([key, value, from]) => html`<tr><th>${key}</th><td>${value}</td><td class="faint">${from}</td></tr>`)}</tbody></table>
      </details>`)}<//>
    </div>
  </div>`;
}

/** @param {{id: string, among: Card[], usualRtt: number}} props */
export function MonsterPage({ id, among, usualRtt }) {
  const { result, error } = useCall('monster', { id }, [useStore((s) => s.status.revision)]);
  const at = among.findIndex((card) => card.id === id);
  /** @type {(text: string, card: Card | undefined) => unknown} */
  const turn = (text, card) => html`<button disabled=${!card} title=${card?.name} onClick=${() => update({ subject: card?.id })}>${text}</button>`;
  return html`<div class="beast-tab">
    <div class="bar">
      <button onClick=${() => update({ subject: '' })}>Back to the bestiary</button>
      <span class="row">${turn('Previous', among[at - 1])}${turn('Next', among[at + 1])}</span>
    </div>
    <div class="beast-scroll" key=${result?.id}>${result ? html`<${Monster} m=${result} usualRtt=${usualRtt} />` : html`<p class="empty beast-text">${error}</p>`}</div>
  </div>`;
}
