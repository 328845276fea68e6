// A hint, and the review of a finished game. Both open in the sheet.
import { request, sleep } from "../api.js";
import { closeSheet, on, openSheet, showSheet } from "../page.js";
import { held, web } from "./holding.js";
import { change, isBusy, seatToken, state } from "./session.js";

const REVIEW_PAUSE = 1000;
const draft = () => JSON.stringify([state.decision, state.steps]);
let hintedAt;
let isThinking = false;

/** One request at a time, during which the page shows that the coach is at work. */
const thinking = (work) => async () => {
  if (isThinking || isBusy()) return;
  document.documentElement.toggleAttribute("data-coaching", (isThinking = true));
  try {
    await work();
  } finally {
    document.documentElement.toggleAttribute("data-coaching", (isThinking = false));
  }
};

async function hint() {
  const asked = draft();
  const html = await request("POST", `${web}/hint`, { token: seatToken(state.seat), body: { prompt: state.prompt, after: state.steps } });
  // Meanwhile the turn may have gone on, or the curtain may have fallen.
  if (asked !== draft()) return;
  hintedAt = asked;
  showSheet(html, "hint");
}

const fetchReview = () => request("GET", `${web}/review`, { token: held().join(",") });

async function keepUp() {
  const sheet = document.getElementById("review-sheet");
  const isShown = () => openSheet() === "review" && sheet.isConnected;
  while (isShown() && !("ready" in sheet.dataset)) {
    await sleep(REVIEW_PAUSE);
    const html = isShown() && (await fetchReview());
    if (isShown()) showSheet(html, "review");
  }
}

/** In a retry: the move that was made in the game, and then the better one. */
export function markMoves({ marks = {} }) {
  for (const [action, mark] of Object.entries(marks)) {
    for (const button of document.querySelectorAll(`#table [data-action="${action}"]`)) button.setAttribute("data-verdict", mark);
  }
}

export function dropOutdatedHint() {
  if (openSheet() === "hint" && hintedAt !== draft()) closeSheet();
}

on("do", {
  hint: thinking(hint),
  "follow-hint"({ value }) {
    closeSheet();
    change({ taps: [...state.taps, value.split(" ")] });
  },
  async review() {
    await thinking(async () => showSheet(await fetchReview(), "review"))();
    await keepUp();
  },
  "show-position"({ value }) {
    closeSheet();
    change({ step: Number(value), retry: Number(value), taps: [] });
  },
});
