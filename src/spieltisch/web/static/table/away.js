// Whether anybody sits at this tab. The server passes only for those who do: a pass from an
// empty chair would come exactly when the seat holds no card.
const IDLE = 120_000;
let isIdle = false;
let timer = 0;

export const isAway = () => document.hidden || isIdle;

/** @param {() => void} listener Called whenever `isAway` has changed. */
export function onAwayChange(listener) {
  let wasAway = isAway();
  /** @param {boolean} idle */
  const settle = (idle) => {
    isIdle = idle;
    if (wasAway === isAway()) return;
    wasAway = !wasAway;
    listener();
  };
  const stir = () => {
    clearTimeout(timer);
    timer = setTimeout(() => settle(true), IDLE);
    settle(false);
  };
  for (const kind of ["pointerdown", "pointermove", "keydown", "wheel", "visibilitychange"]) {
    document.addEventListener(kind, stir, { passive: true });
  }
  stir();
}
