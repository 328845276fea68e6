// A device that changes hands: nothing of the last person stays, and no stray tap gets through.
import { dropNotices } from "../page.js";

const GUARD = 400;
const SAME_SPOT = 32;
const CONTROLS =
  "[data-action], [data-instead], #confirm, #confirm-quiet, #nobody, #undo, [data-once], " +
  '[data-do="look"], [data-do="pass-and-look"], [data-do="hide"]';
const root = document.documentElement;
let guardTimer = 0;
let isTouch = false;
let lastTap = { at: -Infinity, x: 0, y: 0 };

/** What a hand-over brings up may be meant for somebody else, so it takes no tap for a moment. */
export function guard() {
  clearTimeout(guardTimer);
  root.toggleAttribute("data-guarded", true);
  guardTimer = setTimeout(() => root.removeAttribute("data-guarded"), GUARD);
}

/**
 * Replaces the page's parts instead of updating them, so that no open fold, scroll position or
 * typed word can outlast the last person. The board stays in sight, as a stage may play on it.
 * @param {Element} table
 * @param {Element} next
 */
export function forgetViewer(table, next) {
  dropNotices();
  document.getElementById("announcer")?.replaceChildren();
  const blank = /** @type {Element} */ (next.cloneNode(true));
  for (const part of blank.querySelectorAll("#dock, #pane-log .scroll")) part.replaceChildren();
  table.replaceChildren(...blank.childNodes);
  getSelection()?.removeAllRanges();
  scrollTo({ top: 0, behavior: "instant" });
}

/**
 * An iPhone counts no taps in `detail`, so there the second one is known by its time and place.
 * @param {MouseEvent} event
 */
function isSecondTap({ detail, timeStamp, clientX, clientY }) {
  const isNear = Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < SAME_SPOT;
  return detail > 1 || (isTouch && isNear && timeStamp - lastTap.at < GUARD);
}

document.addEventListener("pointerdown", ({ pointerType }) => {
  isTouch = pointerType === "touch";
});

document.addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest(CONTROLS);
    if (!control || (control.id === "undo" && event.detail > 1)) return;
    if (root.hasAttribute("data-guarded") || isSecondTap(event)) event.stopPropagation();
    else lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  },
  { capture: true },
);
