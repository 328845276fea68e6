// What this browser remembers. Where storage is refused, it lasts as long as the page.
import { request } from "./api.js";

function shelf(storage) {
  const unstored = new Map();
  return {
    get(name, otherwise) {
      if (unstored.has(name)) return unstored.get(name) ?? otherwise;
      try {
        return JSON.parse(window[storage].getItem(`spieltisch.${name}`)) ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    set(name, value) {
      try {
        window[storage].setItem(`spieltisch.${name}`, JSON.stringify(value));
      } catch {
        unstored.set(name, value);
      }
    },
  };
}

export const inBrowser = shelf("localStorage");
export const inTab = shelf("sessionStorage");

const USUAL = { name: "", confirm: true, autoPass: true, sound: false, notify: false, pace: 1 };
export const preferences = () => ({ ...USUAL, ...inBrowser.get("preferences", {}) });
export const prefer = (change) => inBrowser.set("preferences", { ...inBrowser.get("preferences", {}), ...change });

/** For each table's id, the tokens of seats and the host's token, until the person holds them. */
export const keptTables = () => inBrowser.get("tables", {});

export function keepTable(id, change) {
  const tables = keptTables();
  const before = { tokens: [], host: null, dismissed: [], ...tables[id] };
  tables[id] = { ...before, ...change(before) };
  if (!tables[id].tokens.length && !tables[id].host && !tables[id].dismissed.length) delete tables[id];
  inBrowser.set("tables", tables);
}

/** Goes to a table that was just made. */
export function sitDown({ id, tokens, creator_token: host }) {
  const password = document.getElementById("password");
  if (password) prefer({ password: password.value });
  keepTable(id, () => ({ tokens: tokens.filter(Boolean), host }));
  // The tokens go along in the link too, for a browser that keeps nothing.
  location.assign(`/t/${id}#${[...tokens.filter(Boolean), host].join(",")}`);
}

export const forgetTable = (id) => keepTable(id, () => ({ tokens: [], host: null, dismissed: [] }));

/** Options that go into each new table of a game, such as a box owner's components. */
export const keptOptions = (game) => inBrowser.get(`options.${game}`, {});

export async function keepOptions(game, options) {
  await request("POST", `/web/games/${game}/options`, { body: options });
  inBrowser.set(`options.${game}`, options);
}
