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
import {
  heldHomework,
  holdHomework,
  isSharedDevice,
  setSharedDevice,
  workLink,
} from "./own-homework.js";

/** @import { FoundClass, HeldSeatBody } from "../api/types.js" */

const SHARED = {
  title: "Other pupils use it too",
  description: "It forgets you when you close this tab, so write down your passcode.",
};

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

  const join = guarded(nameError, async () => {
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
    const { id, token } = await returnToHomework(code, passcode.value);
    enter(code, { id, token: token ?? "" }, signal);
  });

  // Never straight in, since a school's devices pass from pupil to pupil.
  const known = held.map((seat) => {
    const { pupil, name: whose } = seenAt(seat) ?? {};
    const label = h("span", {}, "Carry on as ", h("bdi", {}, whose));
    return linkButton(label, workLink(seat.id, pupil), { class: "button primary" });
  });
  const sharing = choiceGroup(
    "This device",
    "checkbox",
    [["shared", SHARED]],
    isSharedDevice() ? ["shared"] : [],
  );
  sharing.element.addEventListener("change", () => setSharedDevice(sharing.values().length > 0));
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
    sharing.element,
    status === "finished"
      ? h("p", { class: "card" }, "The teacher has closed this homework.")
      : start,
    form(
      comeBack,
      { class: "card stack" },
      h("h2", {}, "Started on another device?"),
      h("div", { class: "joined" }, field("Your passcode", passcode), submitButton("Carry on")),
      passcodeError,
    ),
  );
}
