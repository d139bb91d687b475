// The features that HTML and SVG use, as paths in MDN's data.

import { usesInStyles } from "./styles.js";
import { entry } from "./support.js";

/** Those of one attribute, or with none, of the element. */
export function featuresOfTag(tag, attribute, value) {
  const language = entry(`html.elements.${tag}`) ? "html" : "svg";
  const element = `${language}.elements.${tag}`;
  if (!attribute) return [element];
  const own = `${element}.${attribute}`;
  const path = entry(own) ? own : `${language}.global_attributes.${attribute}`;
  return value ? [path, `${path}.${value}`, `${own}_${value}`] : [path];
}

/** The uses in a page, a template or a picture, with those in its styles. */
export function* usesInMarkup(text) {
  for (const element of text.matchAll(/<([a-z][\w-]*)([^<>]*)>/gi)) {
    const [, tag, attributes] = element;
    const features = featuresOfTag(tag);
    for (const [, name, , value] of attributes.matchAll(/([\w:-]+)(?:=(["'])(.*?)\2)?/gs)) {
      features.push(...featuresOfTag(tag, name, value));
      if (name === "style") yield* usesInStyles(value, element.index, "declarationList");
    }
    yield* features.map((feature) => ({ feature, offset: element.index }));
  }
  for (const sheet of text.matchAll(/(<style[^>]*>)(.*?)<\/style>/gs)) {
    yield* usesInStyles(sheet[2], sheet.index + sheet[1].length);
  }
}
