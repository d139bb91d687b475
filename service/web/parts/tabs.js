import { h } from "../lib/dom.js";

/** @param {string} label @param {Record<string, HTMLElement>} contents By one-word titles. */
export function tabs(label, contents) {
  const titles = Object.keys(contents);
  const buttons = titles.map((title, place) =>
    h(
      "button",
      {
        type: "button",
        role: "tab",
        id: `tab-${title}`,
        "aria-controls": `panel-${title}`,
        onclick: () => select(place),
        onkeydown: (event) => {
          const to = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
          if (to === undefined) return;
          event.preventDefault();
          const next = (to + titles.length) % titles.length;
          select(next);
          buttons[next].focus();
        },
      },
      title,
    ),
  );
  const panels = titles.map((title) =>
    h(
      "div",
      { role: "tabpanel", id: `panel-${title}`, "aria-labelledby": `tab-${title}`, tabindex: 0 },
      contents[title],
    ),
  );

  /** @param {number} chosen */
  function select(chosen) {
    buttons.forEach((tab, place) => {
      tab.setAttribute("aria-selected", String(place === chosen));
      tab.tabIndex = place === chosen ? 0 : -1;
      panels[place].hidden = place !== chosen;
    });
  }

  select(0);
  const list = h("div", { role: "tablist", "aria-label": label }, buttons);
  return h("div", { class: "tabs" }, list, panels);
}
