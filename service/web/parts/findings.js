// All that a lookup found out about one formula.

import { factList, h } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { MODES } from "../lib/words.js";
import { massFacts } from "./composition.js";
import { sketchViewer } from "./sketches.js";
import { displayed, formulaLinks, markedName, statusBadge, withCharge } from "./verdict.js";

/** @import { VerdictBody } from "../api/types.js" */

const PUBCHEM = "https://pubchem.ncbi.nlm.nih.gov";

/** @param {string} mode @param {VerdictBody} verdict @param {string[]} variants */
const ruling = (mode, verdict, variants) =>
  h(
    "section",
    { class: "specimen", "data-status": verdict.status, "aria-label": `${mode} Mode` },
    h("div", { class: "spread" }, h("h3", {}, mode), statusBadge(verdict.status)),
    h("p", {}, verdict.reason.message),
    verdict.suggestions.length > 0 &&
      h("p", { class: "row" }, "Try", formulaLinks(verdict.suggestions, variants)),
  );

/** @param {VerdictBody} verdict */
function oxidationStates({ charge_balance: { oxidation_states: states, explanation } }) {
  const chips = states.map(({ element, label, count }) =>
    h("span", { class: "chip" }, count > 1 && `${count} × `, h("b", {}, element), ` ${label}`),
  );
  return explanation && [h("p", { class: "row" }, chips), h("p", { class: "quiet" }, explanation)];
}

/** @param {VerdictBody} verdict @param {string[]} variants */
function isomers({ substance, charge }, variants) {
  if (!substance?.isomers.length) return null;
  const unlisted = substance.isomer_count - substance.isomers.length;
  const chips = substance.isomers.map(({ name, formula, species }) => {
    const href = links.lookup(withCharge(formula, charge), { species, variants });
    return h("a", { class: "chip", href }, name);
  });
  return h("p", { class: "row" }, chips, unlisted > 0 && `and ${unlisted} more`);
}

/** @param {VerdictBody} verdict */
function pubchemLink({ substance, formula }) {
  const [path, label] = substance?.cid
    ? [`compound/${substance.cid}`, `Compound ${substance.cid}`]
    : [`#query=${encodeURIComponent(formula)}`, "Search for this formula"];
  return h("a", { href: `${PUBCHEM}/${path}`, target: "_blank", rel: "noreferrer" }, label);
}

/** @param {VerdictBody[]} verdicts Standard, then Theory. @param {string[]} variants */
export function findings([standard, theory], variants) {
  const fullest = standard.valid ? standard : theory;
  // The entry of a formula that is not known may be only a relative's.
  const isOwn = fullest.status === "known" || fullest.substance?.name === fullest.name;
  const substance = isOwn ? fullest.substance : null;
  return h(
    "article",
    { class: "stack findings" },
    h(
      "h2",
      {},
      displayed(fullest.display),
      " ",
      h("span", { class: "quiet" }, markedName(fullest)),
    ),
    fullest.systematic_name && h("p", {}, "Systematic name: ", h("b", {}, fullest.systematic_name)),
    h(
      "div",
      { class: "rulings" },
      ruling(MODES.standard.title, standard, variants),
      ruling(MODES.theory.title, theory, variants),
    ),
    h(
      "div",
      { class: "card particulars" },
      sketchViewer(fullest, variants),
      factList([
        ...massFacts(fullest),
        ["Oxidation states", oxidationStates(fullest)],
        ["Evidence", substance?.evidence_note],
        ["In the body", fullest.biological && "It occurs naturally in the human body."],
        ["Isomers", isomers(fullest, variants)],
        ["CAS number", substance?.cas],
        ["PubChem", pubchemLink({ ...fullest, substance })],
      ]),
    ),
  );
}
