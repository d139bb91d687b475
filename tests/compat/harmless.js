// Features that some of the oldest browsers lack, and why they may be used anywhere even so.
// Each covers its values too.

const AUTOFOCUS = "The field is pressed first, as on any touch screen.";
const DIALOG = "showDialog in parts/dialog.js makes a dialog where there is none.";
const FORCED_COLOURS = "Only for the forced colours of Windows. Without it, they are all forced.";

export const HARMLESS = {
  "api.HTMLDialogElement.close": DIALOG,
  "api.HTMLDialogElement.close_event": DIALOG,
  "api.HTMLElement.autofocus": AUTOFOCUS,
  "api.HTMLElement.focus.options_preventScroll_parameter": "What is focused scrolls into view.",
  "css.at-rules.media.forced-colors": FORCED_COLOURS,
  "css.properties.accent-color": "Tick boxes and bars have the system's colour.",
  "css.properties.break-after.avoid": "A printed heading may end a page.",
  "css.properties.color-adjust": "It is Firefox 96's name for print-color-adjust.",
  "css.properties.cursor": "An iPad has no pointer to change.",
  "css.properties.forced-color-adjust": FORCED_COLOURS,
  "css.properties.outline": "Safari before 16.4 draws it with square corners.",
  "css.properties.print-color-adjust.exact":
    "It works wherever the property does, prefixed or not.",
  "css.properties.resize": "A text box keeps its size.",
  "css.properties.text-size-adjust": "Only phones enlarge text, and they have it with a prefix.",
  "css.selectors.focus-visible": "The browser draws its own ring, and board.css one for tiles.",
  "html.elements.dialog": DIALOG,
  "html.elements.link.rel.icon": "The tab has no icon.",
  "html.elements.meta.name.viewport": "Only phones and tablets need it, and they have it.",
  "html.global_attributes.autofocus": AUTOFOCUS,
};
