// The tokens that this tab holds at its table.
import { inTab, keepTable, keptTables } from "../kept.js";

export const id = location.pathname.split("/")[2];
export const api = `/api/tables/${id}`;
export const web = `/web/tables/${id}`;

const kept = () => keptTables()[id] ?? { tokens: [], host: null, dismissed: [] };

// A tab that was opened by a seat's link holds that seat alone; any other holds all that this
// browser has. The token leaves the address bar, so that a copied address gives no seat away.
const linked = location.hash.slice(1).split(",").filter((token) => /^[\w.~-]+$/.test(token));
if (location.hash) history.replaceState(null, "", location.pathname + location.search);
const found = linked.length ? linked : inTab.get(`tokens.${id}`, kept().tokens);
// The link for spectators holds nothing, since it may be on a big screen.
const isWatching = new URLSearchParams(location.search).has("watch");
let tokens = isWatching ? [] : [...new Set([...found, kept().host])].filter(Boolean);
if (linked.length) inTab.set(`tokens.${id}`, tokens);
addEventListener("hashchange", () => location.reload());

export const held = () => tokens;
export const dismissedTips = () => kept().dismissed;
export const keepDismissed = (dismissed) => keepTable(id, () => ({ dismissed }));

export function hold(token) {
  tokens = [...tokens, token];
  inTab.set(`tokens.${id}`, tokens);
  remember([token], null);
}

export function drop(dead) {
  tokens = tokens.filter((token) => !dead.includes(token));
  inTab.set(`tokens.${id}`, tokens);
  keepTable(id, (table) => ({
    tokens: table.tokens.filter((token) => !dead.includes(token)),
    host: dead.includes(table.host) ? null : table.host,
  }));
}

/** For the start page's list, once the server has said which token is which. */
export function remember(seats, host) {
  keepTable(id, (table) => ({ tokens: [...new Set([...table.tokens, ...seats])], host: host ?? table.host }));
}
