// The features that CSS uses, as paths in MDN's data.

import { find, findAll, generate, parse, walk } from "css-tree";
import { entry, lacking } from "./support.js";

const TYPES = ["", ".color", ".gradient", ".image", ".basic-shape"]
  .concat(".easing-function", ".filter-function", ".transform-function")
  .map((group) => `css.types${group}`);
const UNIT_FAMILIES = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];
const PREFIX = /^-\w+-/;

/** What the data names by its shape, and not by a word in it. Each is tried on a declaration. */
const SHAPES = [
  [/^text-decoration:.*\S \S/, "css.properties.text-decoration.includes_color-and-style"],
  [/^text-decoration:.*\d(px|r?em)/, "css.properties.text-decoration.includes_thickness"],
  [/^content:.*"\s*\/\s*"/, "css.properties.content.alt_text"],
  [/^display:[\w-]+ \w/, "css.properties.display.multi-keyword_values"],
  [/\((from) /, "css.types.color.rgb.relative_syntax"],
  [/\battr\([^)]*[ ,]/, "css.types.attr.type_function"],
];

const isA = (type) => (node) => node.type === type;

function featuresOfValue(node, property) {
  const name = typeof node.name === "string" ? node.name.toLowerCase() : "";
  switch (node.type) {
    case "Dimension": {
      const family = UNIT_FAMILIES.find(([pattern]) => pattern.test(node.unit));
      return [`css.types.length.${family?.[1] ?? node.unit}`];
    }
    case "Function":
      return [`css.properties.${property}.${name}`, ...TYPES.map((type) => `${type}.${name}`)];
    case "Identifier":
      return [`css.properties.${property}.${name}`, `css.types.global_keywords.${name}`].concat(
        `css.types.color.system-color.${/^accentcolor/.test(name) ? "accentcolor_accentcolortext" : name}`,
      );
    default:
      return [];
  }
}

function featuresOfDeclaration(declaration, atRule) {
  const property = declaration.property.replace(PREFIX, "");
  const text = `${property}:${generate(declaration.value).trim()}`;
  return [
    atRule && entry(`css.at-rules.${atRule}.${property}`)
      ? `css.at-rules.${atRule}.${property}`
      : `css.properties.${property}`,
    ...findAll(declaration.value, () => true).flatMap((node) => featuresOfValue(node, property)),
    ...SHAPES.filter(([pattern]) => pattern.test(text)).map(([, feature]) => feature),
  ];
}

/** Those of a selector, or of an at-rule's condition. */
const featuresOfPrelude = (prelude) =>
  findAll(prelude, () => true).flatMap((node) => {
    switch (node.type) {
      case "PseudoClassSelector":
      case "PseudoElementSelector":
        // A rule for one engine's own part is meant for that engine alone.
        return PREFIX.test(node.name) ? [] : `css.selectors.${node.name}`;
      case "Nth":
        return node.selector ? "css.selectors.nth-child.of_syntax" : [];
      case "AttributeSelector":
        return node.flags === "s" ? "css.selectors.attribute.case_sensitive_modifier" : [];
      case "Feature":
        return `css.at-rules.${node.kind}.${node.name.replace(/^m(in|ax)-/, "")}`;
      case "FeatureRange":
        return `css.at-rules.${node.kind}.range_syntax`;
      case "Condition":
        return node.children.some((part) => part.name === "or")
          ? `css.at-rules.${node.kind}.or_syntax`
          : [];
      default:
        return featuresOfValue(node, "");
    }
  });

/** What an `@supports` rule makes sure of. Container units came with container queries. */
function featuresAskedFor(prelude) {
  if (find(prelude, (node) => node.name === "not" || node.name === "or")) return [];
  const asked = [
    ...findAll(prelude, isA("Declaration")).flatMap((each) => featuresOfDeclaration(each)),
    ...findAll(prelude, isA("Selector")).flatMap(featuresOfPrelude),
  ];
  const containers = ["css.at-rules.container", "css.types.length.container_query_length_units"];
  return asked.includes("css.properties.container-type") ? [...asked, ...containers] : asked;
}

/** Whether every browser understands an earlier value, which then stands. */
function hasFallback(declaration, siblings) {
  // These are accepted unread, so they would replace the earlier value and only then fail.
  if (declaration.property.startsWith("--") || generate(declaration).includes("var(")) return false;
  return siblings
    .slice(0, siblings.indexOf(declaration))
    .filter((earlier) => earlier.property === declaration.property)
    .some((earlier) => featuresOfDeclaration(earlier).every((each) => !lacking(each).length));
}

function* usesIn(block, assured, { atRule, isInRule } = {}) {
  const nodes = block.children.toArray();
  const beside = nodes.map((node) => node.property);
  for (const node of nodes) {
    const use = (features) =>
      features
        .filter((feature) => !assured.includes(feature))
        .map((feature) => ({ feature, beside, offset: node.loc.start.offset }));
    if (node.type === "Declaration") {
      if (hasFallback(node, nodes)) continue;
      yield* use(featuresOfDeclaration(node, atRule));
      continue;
    }
    if (node.type !== "Rule" && node.type !== "Atrule") continue;
    if (isInRule) yield* use(["css.selectors.nesting"]);
    const isQuestion = node.name === "supports";
    const own = node.prelude && !isQuestion ? featuresOfPrelude(node.prelude) : [];
    if (node.name) own.push(`css.at-rules.${node.name}`);
    yield* use(own);
    if (!node.block) continue;
    const asked = isQuestion ? featuresAskedFor(node.prelude) : [];
    const place = { atRule: node.name, isInRule: isInRule || node.type === "Rule" };
    yield* usesIn(node.block, [...assured, ...asked], place);
  }
}

/** The uses that have no fallback, in a style sheet or a `style` attribute that starts at `offset`. */
export function usesInStyles(text, offset = 0, context = "stylesheet") {
  const tree = parse(text, { context, offset, positions: true, parseCustomProperty: true });
  const uses = [...usesIn(tree, [])];
  walk(tree, (node) => {
    if (node.type === "Raw" && node.value.trim()) {
      uses.push({ unread: node.value.trim().split("\n")[0], offset: node.loc.start.offset });
    }
  });
  return uses;
}
