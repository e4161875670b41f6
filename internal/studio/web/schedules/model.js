// What the editor's calls give, and the words for it. See packages amend and timeline.
import { clockText } from '../ui.js';

/** @typedef {{file: string, line: number}} Source */
/** @typedef {{clock: string, minute: number}} Time */
/** @typedef {{error: boolean, code: string, message: string, source: Source}} Fault */
/** @typedef {{file: string, entry: string[], key: string, to: string, from: string, block: string, rule?: string}} Value */
/** @typedef {{held: Record<string, string> | null, values: Value[] | null}} Draft */
/** @typedef {{block: string, start?: string, end?: string, location?: string, alone?: boolean}} Edit */
/** @typedef {{draft: Draft | null, refused: Fault[] | null, warnings: Fault[] | null, values: Value[]}} Outcome */
/** @typedef {{rule?: string, source: Source, adds: boolean, locked?: string}} Target */
/** @typedef {{id: string, at: number[], capacity: number, activities: string[] | null}} Location */
/** @typedef {{stage: string, rule?: string, source: Source}} Origin */
/** @typedef {{from: string, to: string, block: string, leave: Time, length: number, found: boolean, corners: number[][]}} Path */
/** @typedef {Path & {arrive: Time, due: Time, late: number, wait: number, missed?: boolean}} Walk */
/** @typedef {{start: Time, end: Time, block: string, location: string, activity: string, activityType: string, why: Origin & {changes?: Origin[]}}} Segment */
/** @typedef {Origin & {applied: boolean}} Rule */

/**
 * @typedef {object} Block
 * @property {string} id
 * @property {number} start
 * @property {number} length
 * @property {string} location
 * @property {string} activity
 * @property {string} type
 * @property {boolean} added
 * @property {string[]} rules
 * @property {Record<string, Record<string, Target>>} targets
 * @property {string[]} unfit
 */

/**
 * @typedef {object} Sheet
 * @property {string} schedule
 * @property {string} npc
 * @property {Source} source
 * @property {string} planDate
 * @property {string[]} [occasions]
 * @property {string} weather
 * @property {Time} time
 * @property {string[]} [facts]
 * @property {{segment: number, block: string, location: string, state: string, bound: {block: string, location: string}, at: number[]}} current
 * @property {{block: string, location: string, time: Time, minutes: number} | null} next
 * @property {Path | null} path
 * @property {Segment[]} segments
 * @property {Walk[]} walks
 * @property {Rule[]} rules
 * @property {{id: string, at: number[], stroll?: {at: number[]}[]}[]} locations
 * @property {{map: string}} ground
 */

/**
 * @typedef {object} Day
 * @property {Sheet} sheet null if the schedule has errors
 * @property {{current: string, next: string, path: string, walks: string[], reasons: string[][], rules: string[]}} words
 * @property {number} dayStart
 * @property {string} seed
 * @property {Fault[]} faults
 * @property {Block[]} blocks
 * @property {Location[]} locations
 * @property {string[]} weathers
 * @property {string[]} facts
 * @property {Record<string, number>} chances
 * @property {Record<string, number>} friendships
 */

/** @typedef {{currentTarget: HTMLInputElement}} Typed */

export const dayMinutes = 1440;

/** @param {number} minute */
export const wrap = (minute) => ((minute % dayMinutes) + dayMinutes) % dayMinutes;

/** @type {(day: Day, minute: number) => string} the clock at a minute of the plan */
export const clockAt = (day, minute) => clockText(wrap(minute + day.dayStart) / 60);

/** @type {(day: Day, start: number, length: number) => {start: string, end: string}} */
export const rangeOf = (day, start, length) => ({ start: clockAt(day, start), end: clockAt(day, start + length).replace('00:00', '24:00') });

/** @param {number} minutes */
export const percent = (minutes) => `${(minutes / dayMinutes) * 100}%`;

/** @param {string} id without its prefix */
export const bare = (id) => id.slice(id.indexOf('.') + 1);

/** @param {string} path */
export const fileName = (path) => path.split(/[\\/]/).pop();

/** @param {Source} source */
export const where = (source) => `${fileName(source.file)}:${source.line}`;

/** @param {Value} v */
export const valueWords = (v) => `${v.block}${v.rule ? ` in ${v.rule}` : ''}: ${v.key} ${v.from || 'none'} → ${v.to}`;

/** @type {(block: Block, rule: string) => Record<string, Target>} */
export const targetsOf = (block, rule) => block.targets[rule] ?? block.targets[''];
