// Answers a map's queries with the pathfinding package, and times the searches alone.
const fs = require("fs");
const { AStarFinder, DiagonalMovement, Grid, Heuristic, Util } = require("pathfinding");

/** @typedef {[fromX: number, fromY: number, toX: number, toY: number]} Query */

/** @type {{walls: boolean[][], queries: Query[]}} */
const { walls, queries } = JSON.parse(fs.readFileSync(0, "utf8"));
const grid = new Grid(walls);
const finder = new AStarFinder({ heuristic: Heuristic.octile, diagonalMovement: DiagonalMovement.OnlyWhenNoObstacles });

/**
 * @param {Query} query
 * @returns {{millis: number, length: number}}
 */
function search(query) {
  const fresh = grid.clone(); // a search spoils its grid
  const start = performance.now();
  const path = finder.findPath(...query, fresh);
  return { millis: performance.now() - start, length: Util.pathLength(path) };
}

queries.filter((_, i) => i % 4 === 0).forEach(search); // warms the compiler
console.log(JSON.stringify(queries.map(search)));
