// All that a lookup found out about one formula.

import { factList, h } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { MODES } from "../lib/words.js";
import { massFacts, oxidationStates } from "./composition.js";
import { sketchViewer } from "./sketches.js";
import { displayed, lookupLinks, markedName, statusBadge, withCharge } from "./verdict.js";

/** @import { Verdict } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */

const PUBCHEM = "https://pubchem.ncbi.nlm.nih.gov";

/** The sentences of a text that are not in `said`. @param {string} text @param {string} said */
const unsaid = (text, said) =>
  (text.match(/\S.*?(?:[.?!](?=\s|$)|$)/g) ?? []).filter((sentence) => !said.includes(sentence));

/** All but its first sentence can be folded away. @param {string[]} sentences */
function noticeOf([first, ...rest]) {
  if (!rest.length) return first && h("p", { class: "notice" }, first);
  return h("details", { class: "notice", open: true }, h("summary", {}, first), rest.join(" "));
}

/** @param {string[]} modes @param {Verdict} verdict @param {...Child} children */
const ruling = (modes, { status }, ...children) =>
  h(
    "section",
    {
      class: "specimen",
      "data-status": status,
      "aria-label": modes.map((mode) => `${mode} Mode`).join(" and "),
    },
    ...children,
  );

/** @param {string[]} modes @param {Verdict} verdict */
const outcome = (modes, { status }) => [h("b", {}, modes.join(" and ")), " ", statusBadge(status)];

/** @param {string[]} suggestions @param {string[]} variants */
const tries = (suggestions, variants) =>
  suggestions.length > 0 &&
  h("p", { class: "row tries" }, "Try", lookupLinks(suggestions, variants));

/**
 * One ruling where the modes agree. Otherwise Theory's follows, with only what it adds.
 * @param {Verdict[]} verdicts
 * @param {string[]} variants
 * @param {string} notice
 * @param {boolean} roomy
 */
function rulings([standard, theory], variants, notice, roomy) {
  const added = unsaid(theory.reason.message, `${standard.reason.message} ${notice}`).join(" ");
  const agree = standard.status === theory.status && !added;
  const second = [MODES.theory.title];
  const first = [MODES.standard.title, ...(agree ? second : [])];
  const further = theory.suggestions.filter((text) => !standard.suggestions.includes(text));
  return h(
    "div",
    { class: "rulings" },
    ruling(
      first,
      standard,
      h("p", {}, outcome(first, standard), " ", standard.reason.message),
      tries(standard.suggestions, variants),
    ),
    !agree &&
      ruling(
        second,
        theory,
        added
          ? h(
              "details",
              { open: roomy },
              h("summary", {}, outcome(second, theory), " Why?"),
              h("p", {}, added),
              tries(further, variants),
            )
          : h("p", {}, outcome(second, theory)),
      ),
  );
}

/** @param {Verdict} verdict @param {string[]} variants */
function isomers({ substance, charge }, variants) {
  if (!substance?.isomers.length) return null;
  const unlisted = substance.isomer_count - substance.isomers.length;
  const chips = substance.isomers.map(({ name, formula, species }) => {
    const href = links.lookup(withCharge(formula, charge), { species, variants });
    return h("a", { class: "chip", href }, name);
  });
  return h("p", { class: "row" }, chips, unlisted > 0 && `and ${unlisted} more`);
}

/** @param {Verdict} verdict */
function pubchemLink({ substance, formula }) {
  const [path, label] = substance?.cid
    ? [`compound/${substance.cid}`, `Compound ${substance.cid}`]
    : [`#query=${encodeURIComponent(formula)}`, "Search for this formula"];
  return h("a", { href: `${PUBCHEM}/${path}`, target: "_blank", rel: "noreferrer" }, label);
}

/** @param {string | null | undefined} text */
const identifier = (text) => text && h("code", {}, text);

/**
 * The card: the name, the verdicts and the sketch, and then the particulars.
 * @param {Verdict[]} verdicts Standard, then Theory.
 * @param {string[]} variants
 * @param {{remarks: string, meanings: Child, roomy: boolean}} setting What to say of the text that
 *   was typed, what else it may mean, and whether the screen has room for both modes' reasons.
 */
export function findings(verdicts, variants, { remarks, meanings, roomy }) {
  const [standard, theory] = verdicts;
  const notice = unsaid(remarks, standard.reason.message);
  const fullest = standard.valid ? standard : theory;
  // The entry of a formula that is not known may be only a relative's.
  const isOwn = fullest.status === "known" || fullest.substance?.name === fullest.name;
  const substance = isOwn ? fullest.substance : null;
  const { systematic_name: systematic, structure } = fullest;
  return h(
    "article",
    { class: "stack findings" },
    h(
      "header",
      {},
      h("h2", {}, displayed(fullest.display), " ", markedName(fullest)),
      systematic && h("p", {}, "Systematic name: ", h("b", {}, systematic)),
    ),
    noticeOf(notice),
    rulings(verdicts, variants, notice.join(" "), roomy),
    meanings,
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
        ["SMILES", identifier(structure?.smiles)],
        ["InChIKey", identifier(structure?.inchikey)],
        ["CAS number", substance?.cas],
        ["PubChem", pubchemLink({ ...fullest, substance })],
      ]),
    ),
  );
}

/**
 * Sizes a card's sketch to what is left of the first screen. If even the smallest is too big,
 * a long notice is folded.
 * @param {HTMLElement} holder
 */
export function fitSketch(holder) {
  const sketch = holder.querySelector(".sketch");
  if (!sketch) return;
  const notice = holder.querySelector("details.notice");
  notice?.setAttribute("open", "");
  const measure = () =>
    holder.style.setProperty("--above", `${sketch.getBoundingClientRect().top + scrollY}px`);
  measure();
  if (sketch.getBoundingClientRect().bottom + scrollY <= innerHeight) return;
  notice?.removeAttribute("open");
  measure();
}
