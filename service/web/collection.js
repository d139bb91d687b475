// The substances that this browser's player has made.

/** @param {import("./api/types.js").Verdict[]} _verdicts Valid ones that the player has just made. */
export function collect(_verdicts) {}
