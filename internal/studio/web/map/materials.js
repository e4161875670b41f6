// What a block looks like. A pack gives a block only a name, so that is gone by, and else what it is to a walker.

/** @typedef {{use: string, block: string, cover?: string, light?: number}} Sort see `Sort` in the atlas package */
/** @typedef {[number, number, number]} RGB */

/**
 * @typedef {object} Material
 * @property {RGB} colour
 * @property {boolean} hard it was built, and so has straight edges
 * @property {'' | 'boards' | 'stones' | 'furrows' | 'stripes'} grain
 * @property {number} depth of water, from 0 to 1
 * @property {'' | 'tree' | 'door' | 'flame' | 'plant' | 'thing'} prop what stands on it
 * @property {string} ink of the prop
 */

/** @type {(hex: number) => RGB} */
const rgb = (hex) => [hex >> 16, (hex >> 8) & 255, hex & 255];

/** @type {[RegExp, number, boolean?, Material['grain']?][]} */
const blocks = [
  [/snow|ice/, 0xe6edf2], [/sandstone/, 0xc99f68, true, 'stones'], [/sand/, 0xe0cb96], [/mud|swamp|peat/, 0x77684a], [/tilled|farm/, 0x80603f, true, 'furrows'],
  [/cobble/, 0xb9ae9a, false, 'stones'], [/pav|brick|tile/, 0xa7a59f, true, 'stones'], [/path|road|gravel/, 0xcdb585], [/dirt|clay/, 0x9a7b55], [/grass|moss/, 0x84ab62],
  [/hay|straw|thatch/, 0xdfbd5a, true, 'furrows'], [/plank|floor/, 0xc39c6c, true, 'boards'], [/fence/, 0x9b7448, true, 'boards'], [/awning|cloth|wool/, 0xc8584c, true, 'stripes'],
  [/wood|table|log/, 0x73513a, true], [/lava|magma|fire/, 0xf2702c], [/rock|stone|ore|well/, 0x8a8d94, true, 'stones'],
];

/** @type {[RegExp, Material['prop'], string][]} */
const covers = [
  [/wheat|corn/, 'plant', '#e8c85f'], [/reed/, 'plant', '#a9b765'], [/flower/, 'plant', '#e9a6c4'], [/clover/, 'plant', '#6c9a52'], [/plant|grass|bush|fern|crop/, 'plant', '#5f9f48'],
  [/bed/, 'thing', '#b9605c'],
];

/** @type {Record<string, number>} */
const uses = { ground: 0x84ab62, floor: 0xb9a07c, wall: 0x6d717c, road: 0xcdb585, avoided: 0x5d8a43, unknown: 0x232a34 };

/**
 * @param {Sort} sort
 * @param {string} ground the block of the open ground
 * @returns {Material}
 */
export function materialOf({ use, block, cover = '', light = 0 }, ground) {
  const name = block.toLowerCase();
  const known = blocks.find(([pattern]) => pattern.test(name));
  const [, hex = uses[use] ?? uses.floor, hard = !known && ['wall', 'floor', 'unknown'].includes(use), grain = ''] = known ?? [];
  /** @type {Material} */
  const material = { colour: rgb(hex), hard, grain, depth: 0, prop: '', ink: '' };
  if (use === 'deep' || use === 'shallow') return { ...material, hard: false, grain: '', depth: use === 'deep' ? 1 : 0.55 };
  if (use === 'door') return { ...material, prop: 'door', ink: '#e39a3b' };
  if (use === 'hazard') return { ...material, colour: rgb(0xf2902c), hard: true, grain: 'stripes' };
  if (use === 'wall' && /trunk|lea(f|ves)|tree/.test(name)) return { ...materialOf({ use: 'ground', block: ground }, ground), prop: 'tree', ink: '#3f7a45' };
  if (use === 'road' && !/cobble|pav|brick|plank/.test(name)) material.colour = rgb(uses.road);
  if (use === 'avoided' && !cover) material.grain = 'stripes';
  if (light > 0) return { ...material, prop: 'flame', ink: '#ffc34d' };
  if (/hay|straw/i.test(cover)) return { ...material, colour: rgb(0xdfbd5a), grain: 'furrows' };
  if (cover && cover !== 'Empty') [, material.prop = 'thing', material.ink = '#8a6644'] = covers.find(([pattern]) => pattern.test(cover.toLowerCase())) ?? [];
  if (use === 'avoided' && material.prop) Object.assign(material, { prop: 'plant', ink: '#3d6432' });
  return material;
}
