// Pieces slide from where they were to where they are, and changed numbers say by how much.

const SLIDE = { duration: 520, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const isCalm = () => calm.matches;

const each = (attribute, read) =>
  new Map([...document.querySelectorAll(`[data-${attribute}]`)].map((element) => [element.dataset[attribute], read(element)]));

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return width || height ? new DOMPoint(x + width / 2, y + height / 2) : null;
}

/**
 * A piece's place is noted on the screen, and also within its drawing or its parent. If it stays
 * in there, only the second counts: a part of the page that shifts as a whole moves no piece.
 */
function placeOf(piece) {
  const onScreen = centreOf(piece);
  const frame = piece.ownerSVGElement ?? piece.parentElement;
  return onScreen && { onScreen, frame, inFrame: onScreen.matrixTransform(toScreen(frame).inverse()) };
}

function toScreen(frame) {
  if (frame.getScreenCTM) return DOMMatrix.fromMatrix(frame.getScreenCTM());
  const { x, y } = frame.getBoundingClientRect();
  return new DOMMatrix().translate(x, y);
}

export function moving(isWanted, change) {
  if (!isWanted || isCalm() || document.hidden) return change();
  const places = each("piece", placeOf);
  const counts = each("count", (element) => parseInt(element.textContent));
  change();
  const pieces = [...each("piece", (element) => element)];
  for (const [, piece] of pieces) piece.slide?.cancel();
  // All measuring comes before the first animation, or each piece would cost a new layout.
  const paths = pieces.map(([name, piece]) => [piece, pathOf(piece, places.get(name))]);
  const changes = [...each("count", (element) => element)]
    .map(([name, element]) => [centreOf(element), parseInt(element.textContent) - counts.get(name)]);
  for (const [piece, frames] of paths) if (frames) piece.slide = piece.animate(frames, SLIDE);
  for (const [point, difference] of changes) if (point && difference) float(point, difference);
}

function pathOf(piece, before) {
  const now = placeOf(piece);
  if (!now) return null;
  const { x, y } = now.onScreen;
  const start = startOf(piece, before, now.frame);
  if (!start) return [{ offset: 0, opacity: 0, translate: offset(piece, new DOMPoint(x, y - 16), now.onScreen) }];
  if (Math.hypot(start.x - x, start.y - y) < 2) return null;
  return [{ offset: 0, translate: offset(piece, start, now.onScreen) }];
}

function startOf(piece, before, frame) {
  if (before) return before.frame === frame ? before.inFrame.matrixTransform(toScreen(frame)) : before.onScreen;
  const source = piece.dataset.from && document.querySelector(piece.dataset.from);
  return source && centreOf(source);
}

/** Inside an SVG, a distance on the screen has to be put into the drawing's own units. */
function offset(piece, from, to) {
  const toDrawing = piece.parentNode.getScreenCTM?.()?.inverse();
  const [a, b] = [from, to].map((point) => (toDrawing && piece instanceof SVGElement ? point.matrixTransform(toDrawing) : point));
  return `${a.x - b.x}px ${a.y - b.y}px`;
}

function float({ x, y }, difference) {
  const note = document.createElement("span");
  note.className = difference > 0 ? "change" : "change is-loss";
  note.textContent = difference > 0 ? `+${difference}` : `−${-difference}`;
  note.ariaHidden = "true";
  Object.assign(note.style, { left: `${x}px`, top: `${y}px` });
  document.body.append(note);
  const frames = { translate: ["-50% -80%", "-50% -190%"], opacity: [0, 1, 1, 1, 0] };
  note.animate(frames, { duration: 1400, easing: "ease-out" }).onfinish = () => note.remove();
}
