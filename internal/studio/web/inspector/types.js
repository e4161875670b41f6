// What the server sends. See internal/lab/inspect, internal/lab/why and internal/trace.

/** @typedef {{file: string, line: number}} Source */
/** @typedef {{id: {Slot: number, Generation: number}, name: string}} Body */
/** @typedef {{tick: number, seconds: number}} Time */
/** @typedef {{name: string, value: string, set: string, parameter?: string, formula?: string, drawn?: boolean, source?: Source, from?: Value[]}} Value */
/** @typedef {{id?: number, kind: string, name: string, outcome: string, says?: string, source?: Source, values?: Value[], steps?: Step[]}} Step */
/** @typedef {{mind: string, of: string, notes?: string[], steps: Step[] | null}} Turn */
/** @typedef {Time & {from?: string, to: string, says?: string, cause?: Step[]}} Entry */
/** @typedef {{by: string, source?: Source, obstacle: string, says: string, needs?: string, step?: Step, untried?: Step}} Route */
/** @typedef {{name: string, reached: boolean, routes: Route[]}} Goal */
/** @typedef {Time & {absence?: {reason: string, says: string}, entries: Entry[], watched: Time, turn: Time, minds: Turn[], goals?: Goal[], parted?: boolean}} Answer */
/** @typedef {{group: string, name: string, value: string, set?: boolean, part?: number, who?: Body, goal?: string}} Fact */
/** @typedef {{from: string, to: string, when: string, source?: Source}} Change */
/** @typedef {{depth: number, name: string, value: string, note?: string, source?: Source}} Row */
/** @typedef {{mind: Turn | null, start: string, states: string[], changes: Change[], goals: string[], values: Row[]}} Design */

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string} kind
 * @property {string} [role]
 * @property {string} [monster]
 * @property {string} [schedule]
 * @property {string} [state]
 * @property {string} [block]
 * @property {boolean} alive
 * @property {number} health
 * @property {number} maxHealth
 * @property {Body} [target]
 * @property {number} [flock]
 * @property {Body} [leader]
 * @property {Fact[] | null} facts
 */

/** @typedef {{tick: number, card: Card | null, answer: Answer | null, links?: string[], born?: boolean, replaying?: boolean, design?: Design, error?: string}} View */

/**
 * What each tab is given.
 * @typedef {{card: Card, design: Design, answer: Answer | null, links: string[], born: boolean, not: string, ask: (goal: string) => void}} Subject
 */

export {};
