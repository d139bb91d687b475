// Fails if the files or folders given use something that a browser in package.json's browserslist
// lacks. A use passes if it has a fallback: an earlier value, a prefixed twin, or `@supports` or
// `typeof` around it. Otherwise it needs a reason, in harmless.js or in a comment "Old browsers: ..." just above it.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { HARMLESS } from "./harmless.js";
import { usesInMarkup } from "./markup.js";
import { readScripts } from "./scripts.js";
import { usesInStyles } from "./styles.js";
import { lacking } from "./support.js";

const REASON =
  /(?:\/\*\s*Old browsers: .*?\*\/|\/\/ Old browsers: [^\n]*(?:\n\s*\/\/[^\n]*)*)\s*/gs;

const filesIn = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path).flatMap((name) => filesIn(join(path, name)))
    : [path];

const files = process.argv
  .slice(2)
  .flatMap(filesIn)
  .filter((file) => /\.(js|css|html|svg)$/.test(file));
const usesInScript = readScripts(files.filter((file) => file.endsWith(".js")));

const isHarmless = (feature) =>
  Object.keys(HARMLESS).some((each) => `${feature}.`.startsWith(`${each}.`));

function usesIn(file, text) {
  if (file.endsWith(".js")) return usesInScript(file);
  return file.endsWith(".css") ? usesInStyles(text) : [...usesInMarkup(text)];
}

function faultsIn(file) {
  const text = readFileSync(file, "utf8");
  const lineAt = (offset) => text.slice(0, offset).split("\n").length;
  const found = usesIn(file, text).flatMap(({ feature, beside, unread, offset }) => {
    if (unread) return { line: lineAt(offset), fault: `can't read: ${unread}` };
    const browsers = isHarmless(feature) ? [] : lacking(feature, beside);
    if (!browsers.length) return [];
    return { line: lineAt(offset), fault: `${feature} is not in ${browsers.join(", ")}` };
  });
  const excused = [...text.matchAll(REASON)].map((match) => lineAt(match.index + match[0].length));
  const needless = excused.filter((line) => !found.some((each) => each.line === line));
  return [
    ...found.filter(({ line }) => !excused.includes(line)),
    ...needless.map((line) => ({ line, fault: "the comment on old browsers excuses nothing" })),
  ].map(({ line, fault }) => `${file}:${line}: ${fault}`);
}

const faults = new Set(files.flatMap(faultsIn));
for (const fault of faults) console.log(fault);
console.log(`Checked ${files.length} files against the oldest browsers. Faults: ${faults.size}.`);
process.exitCode = faults.size || !files.length ? 1 : 0;
