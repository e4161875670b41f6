// A monster at a glance.
import { backend } from '../backend.js';
import { update, useStore } from '../store.js';
import { html } from '../ui.js';
import { number } from './words.js';

/**
 * See package cards.
 * @typedef {{id: string, name: string, shape: string, radius: number, inner: number, angle: number, length: number, width: number,
 *   onTarget: boolean, count: number, damage: number, track: number, telegraph: number, cast: number, recovery: number, cooldown: number,
 *   dash: boolean, interruptible: boolean}} Ability
 * @typedef {{kind: string, id: string, count: number, groupSize: number, map: string, at: number[], radius: number, respawn: number}} Home
 * @typedef {{id: string, name: string, file: string, broken: boolean, level: number, nature: string, size: string, family: string,
 *   hp: number, xp: number, speed: number, boss: boolean, abilities: Ability[], homes: Home[],
 *   drops: {item: string, chance: number, min: number, max: number}[]}} Card
 */

/** @param {{id: string}} props */
export function Portrait({ id }) {
  const revision = useStore((s) => s.status.revision);
  return html`<img class="beast-portrait" alt="" loading="lazy" src=${backend.picture(`portrait?id=${encodeURIComponent(id)}&r=${revision}`)} />`;
}

/** @param {{card: Card}} props */
export function Traits({ card }) {
  return html`<span class="row beast-traits">
    <span class="badge ${card.nature === 'hostile' ? 'bad' : 'good'}">${card.nature}</span>
    <span class="badge ${card.boss ? 'warn' : ''}">${card.boss ? 'boss' : card.size}</span>
    <span class="faint">${card.family}</span>
  </span>`;
}

/** @param {{card: Card}} props */
export function MonsterCard({ card }) {
  const open = () => update(card.broken ? { tab: 'problems', subject: card.file } : { subject: card.id });
  return html`<button class="beast-card" data-id=${card.id} onClick=${open}>
    <${Portrait} id=${card.id} />
    <b>${card.name}</b>
    ${card.broken ? html`<span class="badge bad">has errors: see Problems</span>` : html`
      <span class="beast-level">Level ${card.level}</span><span class="beast-hp numbers">${number(card.hp)} HP</span>
      <${Traits} card=${card} />
      <span class="faint beast-moves">${card.abilities.map((a) => a.name).join(' · ') || 'No abilities'}</span>`}
  </button>`;
}
