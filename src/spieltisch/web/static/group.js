// A group's page keeps its tables, standings and members current.
import { request } from "./api.js";
import "./forms.js";
import { morph } from "./morph.js";
import { showTimes } from "./times.js";

const EVERY = 20_000;

async function update() {
  if (document.hidden) return;
  const html = await request("GET", location.href).catch(() => "");
  const next = new DOMParser().parseFromString(html, "text/html");
  for (const id of ["your-tables", "season", "members"]) {
    const part = next.getElementById(id);
    if (part) morph(document.getElementById(id), part);
  }
  showTimes();
}

setInterval(update, EVERY);
document.addEventListener("visibilitychange", update);
addEventListener("pageshow", ({ persisted }) => persisted && update());
