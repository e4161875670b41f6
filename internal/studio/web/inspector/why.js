// How it came to be where it is, and why it is not somewhere else.
import { store } from '../store.js';
import { html } from '../ui.js';
import { arrival, Finding, mainOf, Moment, sentence, Sourced, stateText } from './parts.js';

/** @import { Entry, Goal, Route, Subject } from './types.js' */

const obstacles = /** @type {Record<string, [string, string]>} */ ({
  none: ['taken', 'good'], condition: ['failed', 'bad'], delay: ['on its way', 'warn'], preempted: ['not tried', ''], outside: ['from outside', ''],
});

/** @param {{route: Route}} props */
function Way({ route }) {
  const [word, tint] = obstacles[route.obstacle] ?? [route.obstacle, ''];
  return html`<div class="insp-card">
    <${Sourced} source=${route.source}><span class="insp-grow"><span class="badge ${tint}">${word}</span> <b>${route.by}</b></span><//>
    <p class="faint">${sentence(route.says)}</p>
    ${route.step && html`<${Finding} step=${route.step} />`}
    ${route.untried && html`<p class="faint">Had it been tested, it would have ${route.untried.outcome}.</p><${Finding} step=${route.untried} />`}
  </div>`;
}

/** @param {{goal: Goal, title: string, goals: string[], next: string[], ask: (goal: string) => void}} props next is the states that are explained below */
function Ways({ goal, title, goals, next, ask }) {
  const needed = goal.reached ? [] : [...new Set(goal.routes.flatMap((route) => route.needs ?? []))];
  const others = needed.filter((state) => !next.includes(state));
  const asks = (/** @type {string} */ state) => (goals.includes(state) ? html`<button class="link" title="Why not ${state}?" onClick=${() => ask(state)}>${state}</button>` : state);
  return html`<section class="insp-goal">
    <header><h3>${title}</h3></header>
    ${goal.reached && html`<p class="insp-note">That is just what it is at.</p>`}
    ${!goal.reached && goal.routes.length === 0 && html`<p class="insp-note">Nothing of its own leads there.</p>`}
    ${!goal.reached && goal.routes.filter((route) => !route.needs).map((route) => html`<${Way} key=${route.by + JSON.stringify(route.source)} route=${route} />`)}
    ${next.filter((state) => needed.includes(state)).map((state) => html`<div class="insp-card" key=${state}>
      <p class="faint">Under ${asks(state)}, which it is not in:</p>
      ${goal.routes.filter((route) => route.needs === state).map((route) => html`<${Sourced} source=${route.source}><span class="insp-grow">${route.by}</span><//>`)}
    </div>`)}
    ${others.length > 0 && html`<p class="insp-note">More routes lie under ${others.map((state, i) => [i > 0 && ', ', asks(state)])}.</p>`}
  </section>`;
}

/** @param {{entry: Entry}} props */
function Came({ entry }) {
  return html`<div class="insp-card insp-entry">
    <div class="insp-line">
      <span class="insp-grow">${entry.from && html`<span class="faint">${stateText(entry.from)} to </span>`}<b>${stateText(entry.to)}</b></span>
      ${entry.tick > store.status.first && html`<${Moment} at=${entry} before />`}
      <${Moment} at=${entry} />
    </div>
    ${entry.says && html`<p class="faint">${entry.says}</p>`}
    ${entry.cause?.filter((step) => step.kind !== 'instruction' || !step.name.startsWith('always')).map((step) => html`<${Finding} step=${step} />`)}
  </div>`;
}

/** @param {Subject} props */
export function Why({ card, design, answer, links, born, not, ask }) {
  const mostLinks = 3;
  const goals = answer?.goals ?? [];
  const further = goals[0]?.reached ? [] : links.slice(0, mostLinks).flatMap((name) => goals.find((goal) => goal.name === name) ?? []);
  const unseen = answer && card.state && !arrival(answer.entries, card.state) && !answer.entries.some((entry) => !entry.from && entry.to !== card.block);
  const lone = (/** @type {string} */ goal) => goal.endsWith('.Default') && design.goals.filter((other) => mainOf(other) === mainOf(goal)).length === 2;
  return html`<label class="insp-search row">Why not
      <select aria-label="Why not" value=${not} onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ event) => ask(event.currentTarget.value)}>
        <option value="">${not ? 'Nothing' : `Pick ${card.monster ? 'a state, an ability or a phase' : card.role ? card.schedule ? 'a state or a block' : 'a state' : 'a block'}…`}</option>
        ${design.goals.filter((goal) => goal === not || !lone(goal)).map((goal) => html`<option value=${goal}>${goal}</option>`)}
      </select>
    </label>
    ${not && goals[0]?.name === not && [goals[0], ...further].map((goal, i) => html`<${Ways} key=${goal.name} goal=${goal} goals=${design.goals} ask=${ask}
      next=${further.slice(i).map((other) => other.name)} title=${html`${i ? 'And what would lead to' : 'Why not'} <span>${goal.name}</span>?`} />`)}
    ${answer && html`<section class="insp-history">
      <header><h3>How it came here</h3></header>
      ${[...answer.entries].reverse().map((entry) => html`<${Came} key=${`${entry.tick} ${entry.to}`} entry=${entry} />`)}
      ${(unseen || answer.entries.length === 0) && html`<p class="insp-note">It has been in <b>${card.state ? mainOf(card.state) : card.block}</b> ${
        answer.watched.tick <= store.status.first || born ? 'from the start.' : html`since before <${Moment} at=${answer.watched} />. Go there to look further back.`}</p>`}
    </section>`}`;
}
