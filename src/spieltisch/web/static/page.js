// What all pages share. A button's `data-do`, a field's `data-change` and a form's
// `data-submit` each name a handler.
import { Refusal, request } from "./api.js";
import { morph } from "./morph.js";
import { applyVars } from "./vars.js";

const handlers = { do: {}, change: {}, submit: {} };
const sheet = document.getElementById("sheet");

export function on(kind, named) {
  Object.assign(handlers[kind], named);
}

export function toast(sentence, kind = "") {
  const toasts = document.getElementById("toasts");
  // An open dialog lies above everything that is not inside it.
  (sheet.open ? sheet : document.body).append(toasts);
  const note = Object.assign(document.createElement("p"), { className: `toast ${kind}`, textContent: sentence });
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), 2500 + 45 * sentence.length);
}

export function showSheet(html, name = "") {
  document.body.append(document.getElementById("toasts"));
  const next = sheet.cloneNode(false);
  next.innerHTML = html;
  next.dataset.name = name;
  if (openSheet() !== name) sheet.replaceChildren();
  morph(sheet, next);
  applyVars(sheet);
  if (!sheet.open) sheet.showModal();
  else if (!sheet.contains(document.activeElement)) sheet.querySelector("button").focus();
}

export const openSheet = () => (sheet.open ? sheet.dataset.name : null);
export const closeSheet = () => sheet.close();

export async function reporting(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
  }
}

async function copy(button) {
  const field = document.getElementById(button.value);
  field.select();
  // Over plain HTTP there is no clipboard interface, but the older command still works.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  const { dataset } = document.body;
  toast(copied || document.execCommand("copy") ? dataset.copied : dataset.notCopied);
}

async function showCard(key) {
  const { game } = document.documentElement.dataset;
  showSheet(await request("GET", `/web/games/${game}/cards/${encodeURIComponent(key)}`), "card");
}

on("do", {
  close: closeSheet,
  copy,
  print: () => window.print(),
  language({ value }) {
    document.cookie = `language=${value}; path=/; max-age=31536000; samesite=lax`;
    location.reload();
  },
});

document.addEventListener("click", ({ target }) => {
  if (target === sheet) return closeSheet();
  const button = target.closest("[data-do], [data-card], [data-why]");
  if (!button || button.matches("[data-action], [data-instead]")) return;
  const { do: name, card, why } = button.dataset;
  if (name) reporting(() => handlers.do[name]?.(button));
  else if (why) toast(why);
  else if (card) reporting(() => showCard(card));
});

document.addEventListener("change", ({ target }) => {
  reporting(() => handlers.change[target.dataset.change]?.(target));
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.submit) return;
  event.preventDefault();
  if (form.isBusy) return;
  form.isBusy = true;
  await reporting(() => handlers.submit[form.dataset.submit]?.(form, event.submitter));
  form.isBusy = false;
});

sheet.addEventListener("close", () => document.body.append(document.getElementById("toasts")));
applyVars(document);
