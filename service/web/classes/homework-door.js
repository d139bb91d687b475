// What homework's code leads to: starting it, or carrying on from this device or another.

import { failedWith } from "../api/client.js";
import { returnToHomework } from "../api/homework.js";
import { h, linkButton } from "../lib/dom.js";
import { choose } from "../parts/dialog.js";
import {
  choiceGroup,
  errorLine,
  field,
  form,
  guarded,
  messageOf,
  nameInput,
  submitButton,
  VERBATIM,
} from "../parts/form.js";
import { askClass, seatsInClass } from "./joining.js";
import { heldHomework, holdHomework, setSharedDevice, workLink } from "./own-homework.js";

/** @import { FoundClass, HeldSeatBody } from "../api/types.js" */

/** @type {Parameters<typeof choiceGroup>[2]} */
const DEVICES = [
  ["own", { title: "Mine, or my family's", description: "It remembers you." }],
  ["shared", { title: "Other pupils use it too", description: "Closing this tab forgets you." }],
];

/** It has no default, since one would leave work open at school, and the other lose it at home. */
function deviceQuestion() {
  const { element, values } = choiceGroup("Whose device is this?", "radio", DEVICES, []);
  const error = errorLine(element);
  element.addEventListener("change", () => {
    error.textContent = "";
  });

  /** Keeps the answer, or else asks for one. */
  function isAnswered() {
    const [answer] = values();
    if (answer) setSharedDevice(answer === "shared");
    else {
      error.textContent = "First say whose device this is.";
      element.querySelector("input")?.focus();
    }
    return Boolean(answer);
  }

  return { elements: [element, error], isAnswered };
}

/** @param {HeldSeatBody} seat */
const seenAt = ({ token }) => heldHomework().find((held) => held.token === token)?.seen;

/** @param {string} code @param {HeldSeatBody} seat @param {AbortSignal} signal */
function enter(code, { id, token }, signal) {
  holdHomework({ id, token, code });
  if (!signal.aborted) location.replace(workLink(id));
}

/** @param {string} taken The service's words. */
const whoIsIt = (taken) =>
  choose(
    "Is that you?",
    `${taken} Your passcode opens your work at once. Without it, you wait for your teacher.`,
    /** @type {[string, "passcode" | "claim" | "namesakes"][]} */ ([
      ["Yes, and I have my passcode", "passcode"],
      ["Yes, but I have no passcode", "claim"],
      ["No, that is someone else", "namesakes"],
    ]),
  );

/**
 * Null where this device has just been let in, and goes straight to the work.
 * @param {FoundClass} found
 * @param {(found: FoundClass) => void} show
 * @param {string} news
 * @param {AbortSignal} signal
 */
export function homeworkDoor({ code, status, held }, show, news, signal) {
  const fresh = held.find((seat) => !seenAt(seat));
  if (fresh) {
    enter(code, fresh, signal);
    return null;
  }
  const name = nameInput("");
  const passcode = h("input", { ...VERBATIM, class: "code", required: true, maxlength: 20 });
  const [nameError, passcodeError] = [errorLine(name), errorLine(passcode)];
  nameError.textContent = news;
  const device = deviceQuestion();

  const join = guarded(nameError, async () => {
    if (!device.isAnswered()) return;
    const before = await seatsInClass(code);
    if (before.claims.length || !before.held.every(seenAt)) return show(before);
    try {
      await askClass(code, "join", [name.value], true);
    } catch (failure) {
      if (!failedWith(failure, "name_taken")) throw failure;
      const wish = await whoIsIt(messageOf(failure));
      if (wish === "passcode") return passcode.focus();
      if (!wish) return;
      await askClass(code, wish, [name.value], true);
    }
    show(await seatsInClass(code));
  });
  const comeBack = guarded(passcodeError, async () => {
    if (!device.isAnswered()) return;
    const { id, token } = await returnToHomework(code, passcode.value);
    enter(code, { id, token: token ?? "" }, signal);
  });

  // Never straight in, since a school's devices pass from pupil to pupil.
  const known = held.map((seat) => {
    const { pupil, name: whose } = seenAt(seat) ?? {};
    const label = h("span", {}, "Carry on as ", h("bdi", {}, whose));
    return linkButton(label, workLink(seat.id, pupil), { class: "button primary" });
  });
  const start = form(
    join,
    { class: "card stack" },
    h("h2", {}, known.length ? "Someone else?" : "Starting now?"),
    h("div", { class: "joined" }, field("Your first name", name), submitButton("Start")),
    nameError,
  );
  return h(
    "div",
    { class: "stack" },
    known.length > 0 && h("div", { class: "card stack" }, known),
    device.elements,
    status === "finished"
      ? h("p", { class: "card" }, "The teacher has closed this homework.")
      : start,
    form(
      comeBack,
      { class: "card stack" },
      h("h2", {}, "Started already?"),
      h("div", { class: "joined" }, field("Your passcode", passcode), submitButton("Carry on")),
      passcodeError,
    ),
  );
}
