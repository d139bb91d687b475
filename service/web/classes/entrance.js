// What a class's code leads to: the form, the wait for a seat that is asked back, or the table.

import { cancelClaim, failedWith } from "../api/client.js";
import { button, focusOn, h, refill } from "../lib/dom.js";
import { steady } from "../lib/steady.js";
import { listed } from "../lib/words.js";
import { choose } from "../parts/dialog.js";
import {
  errorLine,
  field,
  form,
  guarded,
  messageOf,
  nameInput,
  submitButton,
} from "../parts/form.js";
import { homeworkDoor } from "./homework-door.js";
import { askClass, dropRequest, requestTo, seatsInClass, takeSeats } from "./joining.js";

/** @import { FoundClass } from "../api/types.js" */

const CHECK_MS = 1500;

/** @param {string} taken The service's words. @param {string[]} names */
const whoIsIt = (taken, names) =>
  choose(
    names.length > 1 ? "Have you joined before?" : "Is that you?",
    `${taken} If your name here had a number after it, such as (2), cancel and type that too.`,
    /** @type {[string, "claim" | "namesakes"][]} */ ([
      [names.length > 1 ? "Yes, ask for our seats back" : "Yes, ask for my seat back", "claim"],
      ["No, that is someone else", "namesakes"],
    ]),
  );

/** @param {FoundClass} found @param {(found: FoundClass) => void} show @param {string} news */
function nameForm({ code, seats }, show, news) {
  // Not the name that this device last gave: a school's devices pass from pupil to pupil.
  const inputs = [nameInput("")];
  const fields = h("div", { class: "stack" }, field("Your first name", inputs[0]));
  const error = errorLine(inputs[0]);
  error.textContent = news;

  const another = button("Add someone on this device", () => {
    const input = nameInput("");
    input.required = false;
    fields.append(field(`Pupil ${inputs.push(input)}'s first name`, input));
    another.hidden = inputs.length === seats;
    input.focus();
  });

  const join = guarded(error, async () => {
    const names = inputs.map(({ value }) => value.trim()).filter((name, n) => name || !n);
    const before = await seatsInClass(code);
    if (before.held.length || before.claims.length) return show(before);
    try {
      await askClass(code, "join", names);
    } catch (failure) {
      if (!failedWith(failure, "name_taken")) throw failure;
      const wish = await whoIsIt(messageOf(failure), names);
      if (!wish) return;
      await askClass(code, wish, names);
    }
    show(await seatsInClass(code));
  });
  const controls = [fields, error, submitButton("Join the class"), another];
  return form(join, { class: "card stack" }, controls);
}

/** @param {FoundClass} found @param {() => void} giveUp */
function claimCard({ kind, code, claims }, giveUp) {
  const { strangers = [], forTab = false } = requestTo(code) ?? {};
  const meanwhile = forTab
    ? "Keep this tab open."
    : "You can close this page, and enter the code again later on this device.";
  const seats = claims.length > 1 ? "seats" : "seat";
  const wait =
    kind === "homework"
      ? `Tell your teacher this number. ${meanwhile} If you find your passcode, stop waiting and use that.`
      : "The teacher sees the same number. Keep this page open: your table appears here.";
  return h(
    "section",
    { class: "card stack", "aria-label": "Your request" },
    h("h2", {}, `Ask the teacher for your ${kind === "homework" ? "work" : seats}`),
    claims.map(({ name, number }) =>
      h("p", { class: "spread claim-ticket" }, h("bdi", {}, name), " ", h("b", {}, number)),
    ),
    h("p", {}, wait),
    strangers.length > 0 &&
      h(
        "p",
        { class: "notice" },
        `This class has no seat for ${listed(strangers)}. Someone new can join on another device.`,
      ),
    button("Stop waiting", giveUp),
  );
}

/** @param {FoundClass} first @param {AbortSignal} signal */
export function entrance(first, signal) {
  const { code } = first;
  const [element, trouble] = [h("div"), errorLine()];
  let [timer, waitingFor] = [0, ""];
  signal.addEventListener("abort", () => clearTimeout(timer));

  /** @param {HTMLElement | null} content */
  function draw(content) {
    refill(element, content);
    if (element.isConnected) focusOn(element);
    steady();
  }

  /** @param {FoundClass} found */
  function show(found) {
    clearTimeout(timer);
    if (signal.aborted) return;
    const wasAsked = Boolean(requestTo(code)?.tokens);
    const isOver = found.status === "finished";
    const numbers = wasAsked && !isOver ? found.claims.map(({ number }) => number).join() : "";
    const isNews = numbers !== waitingFor;
    waitingFor = numbers;
    trouble.textContent = "";
    if (numbers) {
      timer = setTimeout(check, CHECK_MS);
      if (isNews) draw(claimCard(found, () => giveUp(found)));
      return;
    }
    dropRequest(code);
    const what = found.kind === "homework" ? "work" : "seat";
    const refusal = wasAsked ? `The teacher did not give that ${what} to this device.` : "";
    if (found.kind === "homework") draw(homeworkDoor(found, show, refusal, signal));
    else if (found.held.length) takeSeats(found.held, signal);
    else if (isOver) draw(h("p", { class: "card" }, "This class has ended."));
    else draw(nameForm(found, show, refusal));
  }

  /** The teacher must not give a seat to a device that no longer waits for it. */
  const giveUp = guarded(trouble, async (/** @type {FoundClass} */ { claims }) => {
    for (const { token } of claims) await cancelClaim(code, token);
    const found = await seatsInClass(code);
    dropRequest(code);
    show(found);
  });

  async function check() {
    try {
      const found = await seatsInClass(code);
      if (waitingFor) show(found);
    } catch (error) {
      if (!waitingFor || signal.aborted) return;
      if (failedWith(error, "unknown_code")) {
        dropRequest(code);
        return draw(h("p", { class: "card" }, "This class has been deleted."));
      }
      if (!trouble.textContent)
        trouble.textContent = "The connection is down. This page keeps trying.";
      timer = setTimeout(check, CHECK_MS);
    }
  }

  show(first);
  return h("div", { class: "stack" }, element, trouble);
}
