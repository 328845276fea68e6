// No module and no new syntax, so that a browser that cannot run the rest can still say so.
// These three are the newest things that the pages use.
if (
  !window.AbortSignal ||
  !AbortSignal.timeout ||
  !CSS.supports("selector(:has(a))") ||
  !CSS.supports("color", "color-mix(in srgb, red, blue)")
) {
  document.documentElement.setAttribute("data-too-old", "");
}
