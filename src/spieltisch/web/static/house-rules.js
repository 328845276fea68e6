// A new table's options on the start page, and the offer that evens out its sides.
const all = (form, selector) => [...form.querySelectorAll(selector)];

function houseRules(form) {
  const rules = {};
  for (const { dataset, value, placeholder } of all(form, "[data-number]")) {
    if (value && Number(value) !== Number(placeholder)) rules[dataset.number] = Number(value);
  }
  for (const { dataset, value } of all(form, "[data-listed]:checked")) {
    rules[dataset.listed] = [...(rules[dataset.listed] ?? []), value];
  }
  return rules;
}

export function chosenOptions(form) {
  const choices = all(form, "[data-option]").map((field) => [field.dataset.option, JSON.parse(field.value)]);
  return { ...Object.fromEntries(choices), ...houseRules(form) };
}

const fieldFor = (tick) => tick.form.querySelector(`[data-number="${tick.dataset.optionName}"]`);

export function evenOut(tick) {
  fieldFor(tick).value = tick.checked ? tick.value : "";
}

/** A finding holds only for what was measured: its own options, with or without its remedy. */
function fits(note, players, chosen) {
  const remedy = note.querySelector("input");
  const measured = JSON.parse(note.dataset.options);
  return Number(note.dataset.players) === players
    && Object.entries(chosen).every(([name, value]) => measured[name] === value || name === remedy?.dataset.optionName);
}

export function showHouseRules(form, players) {
  for (const field of all(form, "[data-number]")) field.placeholder = field.getAttribute(`data-usual-${players}`);
  // A track that evened out another table gives way to the one for this table.
  const taken = form.querySelector(".fair:not([hidden]) input:checked");
  const follows = taken && fieldFor(taken).value === taken.value;
  if (follows) fieldFor(taken).value = "";
  for (const note of all(form, ".fair")) {
    note.hidden = !fits(note, players, chosenOptions(form));
    const tick = note.querySelector("input");
    if (!tick) continue;
    if (follows && !note.hidden) fieldFor(tick).value = tick.value;
    tick.checked = !note.hidden && fieldFor(tick).value === tick.value;
  }
  const isSameTable = taken && Number(taken.closest(".fair").dataset.players) === players;
  if (follows && isSameTable && !form.querySelector(".fair:not([hidden])")) fieldFor(taken).value = taken.value;
  for (const chip of all(form, "[data-in-force]")) {
    chip.textContent = Object.keys(houseRules(form)).length;
    chip.hidden = chip.textContent === "0";
  }
}

// A field in a closed section cannot show why it is refused.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
