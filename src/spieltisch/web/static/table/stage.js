// Plays a game's big moments beat by beat, before the rest of the page gives the outcome away.
import { sleep } from "../api.js";
import { morph } from "../morph.js";
import { applyVars } from "../vars.js";
import { isCalm, moving } from "./motion.js";

const BEAT = 700;
const LAST_LOOK = 1700;
const played = new Set();

export const forgetStages = () => played.clear();

export async function playStages(next, isSilent) {
  const fresh = [...next.querySelectorAll("[data-stage]")].filter((stage) => !played.has(stage.dataset.stage));
  for (const stage of fresh) played.add(stage.dataset.stage);
  const board = document.getElementById("board");
  if (!fresh.length || isSilent || document.hidden || !board) return;

  const stage = fresh.at(-1);
  const beats = (root) => [...root.querySelectorAll("[data-beat]")];
  const isOverlay = stage.classList.contains("stage-overlay");
  const copy = (isOverlay ? stage : next.querySelector("#board")).cloneNode(true);
  const find = (root) => root.querySelector(`[data-stage="${CSS.escape(stage.dataset.stage)}"]`);
  const prepared = isOverlay ? copy : find(copy);
  prepared.classList.add("is-playing");
  if (!isCalm()) for (const beat of beats(prepared)) beat.classList.add("is-waiting");

  // An overlay lies on the old board, so that the pieces are seen to move once it lifts.
  if (isOverlay) board.append(copy);
  else moving(true, () => morph(board, copy));
  applyVars(board);
  await perform(beats(isOverlay ? copy : find(board)));
  if (isOverlay) copy.remove();
}

async function perform(beats) {
  const skipper = Object.assign(document.createElement("button"), { type: "button", className: "bare skipper" });
  skipper.append(Object.assign(document.createElement("span"), { textContent: document.getElementById("announcer").dataset.skip }));
  document.body.append(skipper);
  const keys = new AbortController();
  const skipped = new Promise((resolve) => {
    skipper.onclick = resolve;
    const onKey = (event) => {
      if (event.target.matches("input") || !["Escape", "Enter", " "].includes(event.key)) return;
      event.preventDefault();
      resolve();
    };
    addEventListener("keydown", onKey, { capture: true, signal: keys.signal });
  });
  const pause = (milliseconds) => Promise.race([sleep(milliseconds), skipped]);

  const numbers = [...new Set(beats.map((beat) => Number(beat.dataset.beat)))].sort((a, b) => a - b);
  for (const number of isCalm() ? [] : numbers) {
    await pause(BEAT);
    for (const beat of beats) if (Number(beat.dataset.beat) === number) beat.classList.remove("is-waiting");
  }
  await pause(isCalm() ? LAST_LOOK + BEAT : LAST_LOOK);
  keys.abort();
  skipper.remove();
}
