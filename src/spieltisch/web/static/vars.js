/** Sets the custom properties that `data-vars` lists, since the CSP forbids style attributes. */
export function applyVars(root) {
  for (const element of root.querySelectorAll("[data-vars]")) {
    if (element.appliedVars === element.dataset.vars) continue;
    element.appliedVars = element.dataset.vars;
    element.style.cssText = "";
    for (const pair of element.dataset.vars.split(";")) {
      const [name, value] = pair.split(":").map((part) => part.trim());
      if (name) element.style.setProperty(`--${name}`, value);
    }
  }
}
