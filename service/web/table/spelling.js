// Reads typed text as tiles from the rack. It stops at the first that can't be laid, and says why.

import { elements, WILD } from "../parts/elements.js";

/** @import { Square } from "../api/types.js" */

/**
 * @typedef {Square & {symbol?: string}} Step A square on the way, with any tile that is on it.
 * @typedef {object} Spelling
 * @property {(Square & {symbol: string})[]} laid
 * @property {string} fault Empty if all of the text was laid.
 * @property {boolean} [isUnfinished] The next key may still mend the fault.
 * @property {boolean} [isGarbled] The fault is in the text, and not in the rack or on the board.
 */

const MOST_REPEATS = 16; // more than any line holds

/** Ca(OH)2 becomes "Ca OH OH ". @param {string} text @returns {string} */
function withoutBrackets(text) {
  const opened = text.replace(
    /[([]([^()[\]]+)[)\]]([1-9]\d*)?/,
    (_, group, count = 1) => `${` ${group}`.repeat(Math.min(count, MOST_REPEATS))} `,
  );
  return opened === text ? text : withoutBrackets(opened.slice(0, MOST_REPEATS ** 2));
}

/**
 * What the text may begin with, the likeliest first. Capitals are taken at their word where that
 * makes sense: CO is two tiles and Co is one, but CL and co are whatever the rack allows.
 * @param {string} text
 */
function openings(text) {
  const [first, second = ""] = text;
  const [single, pair] = [first.toUpperCase(), first.toUpperCase() + second.toLowerCase()];
  if (!second || !elements.has(pair)) return [single];
  if (second === second.toLowerCase()) return first === single ? [pair] : [pair, single];
  const areTwo = elements.has(single) && (elements.has(second) || elements.has(text.slice(1, 3)));
  return areTwo ? [single] : [pair, single];
}

/** @param {string} symbol @param {Spelling["laid"]} laid @param {string[]} rack */
function shortage(symbol, laid, rack) {
  const held = laid.filter((tile) => tile.symbol === symbol).length;
  const advice = rack.includes(WILD) ? ` Type ${WILD} instead to lay a wild.` : "";
  return held
    ? `You have only ${held} ${symbol} to lay.${advice}`
    : `There is no ${symbol} on your rack.${advice}`;
}

/** @param {string} character One that is no element's symbol. @param {string[]} rack */
function stray(character, rack) {
  if (character === WILD) {
    return rack.includes(WILD) ? "A wild can't go there." : "There is no wild on your rack.";
  }
  if (character === "0") return "A count can't start with zero. Oxygen is the letter O.";
  if (/\d/.test(character)) return "A count must follow a symbol.";
  if (/[()[\]]/.test(character)) return "Brackets come in pairs, with symbols inside.";
  return `No tile is called ${character}.`;
}

/**
 * @param {string} text @param {string[]} rack @param {Step[]} path
 * @param {Spelling["laid"]} laid So far.
 * @returns {Spelling}
 */
function read(text, rack, path, laid) {
  if (!text) return { laid, fault: "" };
  const readings = openings(text).map((symbol) => {
    const [, digits, rest] = /^([1-9]\d*|) *(.*)$/.exec(text.slice(symbol.length)) ?? [];
    const count = Math.min(Number(digits || 1), MOST_REPEATS);
    const isHalfTyped = text.length === 1 && rack.some((face) => face.startsWith(symbol));
    if (!elements.has(symbol)) {
      const isUnfinished = isHalfTyped || /^[([]/.test(text);
      return { laid, fault: stray(symbol, rack), isGarbled: true, isUnfinished };
    }
    const [left, down] = [[...rack], [...laid]];
    for (let place = 0; place < count; place++) {
      const step = path[place];
      if (!step) return { laid: down, fault: "That runs off the edge of the board." };
      if (step.symbol === symbol) continue;
      if (step.symbol || !left.includes(symbol)) {
        return { laid: down, fault: shortage(symbol, down, rack), isUnfinished: isHalfTyped };
      }
      left.splice(left.indexOf(symbol), 1);
      down.push({ ...step, symbol });
    }
    return read(rest, left, path.slice(count), down);
  });
  const merit = (/** @type {Spelling} */ reading) =>
    reading.fault ? reading.laid.length - (reading.isGarbled ? 1.5 : 0) : Infinity;
  return readings.reduce((best, reading) => (merit(reading) > merit(best) ? reading : best));
}

/**
 * Tiles that are on the board already are stepped over. If the rack can't supply the text that way,
 * it may be the whole formula, with those tiles in their places.
 * @param {string} text
 * @param {string[]} rack
 * @param {Step[]} path From the first square to the board's edge.
 */
export function spell(text, rack, path) {
  const plain = withoutBrackets(text.normalize("NFKC")).trim();
  const free = path.filter(({ symbol }) => !symbol);
  const [over, through] = [read(plain, rack, free, []), read(plain, rack, path, [])];
  return over.fault && !through.fault ? through : over;
}
