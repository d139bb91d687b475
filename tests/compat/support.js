// Which of the browsers in package.json lack a feature, by MDN's compatibility data.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const DATA = require("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios", samsung: "samsunginternet_android" };

const OLDEST = require("../../package.json").browserslist.map((query) => {
  const [, name, version] = /^(\w+) >= ([\d.]+)$/.exec(query) ?? [];
  const browser = MDN_NAMES[name] ?? name;
  if (!DATA.browsers[browser]?.releases[version]) {
    throw new Error(`The browserslist has "${query}", where one like "safari >= 15.4" is wanted.`);
  }
  return { browser, version, label: `${DATA.browsers[browser].name} ${version}` };
});

/** The data's entry for a path such as "css.selectors.has", if it has one. */
export const entry = (path) =>
  path.split(".").reduce((at, key) => (at && Object.hasOwn(at, key) ? at[key] : undefined), DATA);

/** Whether a release, as the data writes it, is this version or an earlier one. */
const isBy = (release, version) =>
  /^≤?\d/.test(release) &&
  release.replace("≤", "").localeCompare(version, "en", { numeric: true }) <= 0;

/** The oldest browsers that lack the feature, even under the other names that are written beside it. */
export function lacking(path, beside = []) {
  const support = entry(path)?.__compat?.support;
  if (!support) return [];
  const has = ({ browser, version }) =>
    [support[browser] ?? []]
      .flat()
      .filter((way) => !way.flags && !way.partial_implementation)
      .filter((way) => !way.alternative_name || beside.includes(way.alternative_name))
      .filter((way) => !way.prefix || beside.includes(way.prefix + path.split(".").pop()))
      .some((way) => isBy(way.version_added, version) && !isBy(way.version_removed, version));
  return OLDEST.filter((browser) => !has(browser)).map((browser) => browser.label);
}
