// Choosing, taking back and confirming; on a shared device also the curtain and the windows.
import { on } from "../page.js";
import { confirmEarly, offerEarly, takeEarlyAnswer } from "./early.js";
import { cover } from "./handover.js";
import { keepDismissed } from "./holding.js";
import { act, change, isBusy, pass, play, seatToken, state, wish } from "./session.js";

let lastSent = null;
/** The tip that was on the page at this turn's first tap; by Confirm it may have gone. */
let firstTip;
/** After "Nobody": the seats that have passed, the question, and where the log stood at the time. */
let passedAll = null;

export const markSending = (isSending) => document.documentElement.toggleAttribute("data-sending", isSending);

function letGo() {
  markSending(true);
  cover(state);
}

export function hide() {
  cover(state);
  change({ looking: null, was_shared: true, taps: [] });
}

function tap(button) {
  const { action, instead } = button.dataset;
  const kept = instead === undefined ? state.taps : state.taps.slice(0, -1);
  if (button.ariaPressed === "true") return;
  if (!state.taps.length) firstTip = document.getElementById("tip")?.dataset.tip;
  const steps = instead === undefined && state.sentAtOnce?.[action];
  if (steps) return send(false, steps, true);
  if (instead === undefined) offerEarly(button, state);
  change({ taps: [...kept, (action ?? instead).split(" ")] });
}

function send(quiet = false, actions = state.steps, isTapped = state.taps.length > 0) {
  const { seat, prompt, decision } = state;
  lastSent = decision;
  if (isTapped) letGo();
  // Whoever moves while a tip is shown has read it.
  const read = isTapped && firstTip ? { ...dismissing(firstTip), skims: true } : {};
  play({ taps: [], has_moved: true, ...read }, seat, { actions, prompt, ...(quiet && { quiet }) });
}

function dismissing(tip) {
  firstTip = undefined;
  const dismissed = [...wish.dismissed, tip].slice(-200);
  keepDismissed(dismissed);
  return { dismissed };
}

function passForAll(then = {}) {
  const prompts = Object.entries(state.window);
  markSending(true);
  change(then, async () => {
    for (const [seat, prompt] of prompts) await pass(seat, prompt);
  });
}

function nobody(passed = []) {
  passedAll = { seats: [...passed, ...Object.keys(state.window)], told: state.told, question: state.question };
  passForAll();
}

/** Takes the steps that need no tap. */
export function carryOn({ send: isReady, decision, taps, window, told, question }) {
  const answer = takeEarlyAnswer(state);
  if (answer !== undefined) return send(answer === "quiet");
  if (isReady && (taps.length || decision !== lastSent)) return send();
  // Some seats are asked at a window only after others, but one "Nobody" speaks for them all.
  const isSameWindow = window && passedAll?.told === told && passedAll.question === question && Object.keys(window).every((seat) => !passedAll.seats.includes(seat));
  if (isSameWindow) nobody(passedAll.seats);
  else passedAll = null;
}

const whenReady = (handler) => (button) => isBusy() || handler(button);
const undo = whenReady(() => state.taps?.length && change({ taps: state.taps.slice(0, -1) }));

on("do", {
  undo,
  confirm: ({ value }) => (isBusy() ? confirmEarly(value) && letGo() : state.canConfirm && send(value === "quiet")),
  nobody: whenReady(() => nobody()),
  "pass-and-look": whenReady(({ value }) => passForAll({ looking: Number(value) })),
  look: whenReady(({ value }) => change({ looking: Number(value) })),
  hide,
  dismiss: ({ value }) => change({ ...dismissing(value), skims: false }),
  "whole-log": () => change({ whole_log: true }),
  step: ({ value }) => change({ step: Number(value) }),
  "leave-replay": () => change({ step: null, retry: null, taps: [] }),
});

on("change", {
  step: ({ value }) => change({ step: Number(value) }),
  quiet: ({ checked }) => act("PATCH", "/me", seatToken(state.seat), { quiet: checked }),
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-action], [data-instead]");
  if (button && !isBusy()) tap(button);
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || event.target.closest("dialog")) return;
  if (event.key === "Backspace") undo();
  if (["Enter", " "].includes(event.key) && event.target.matches('[role="button"]')) {
    event.preventDefault();
    event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
});
