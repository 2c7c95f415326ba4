/** A button for a token's HUD. The second click of a double click does nothing. */
export function hudButton(icon: string, label: string, run: (button: HTMLElement) => unknown): HTMLElement {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "control-icon",
    ariaLabel: label,
  });
  button.dataset.tooltipText = label;
  button.append(Object.assign(document.createElement("i"), { className: icon, inert: true }));
  button.addEventListener("click", ({ detail }) => detail <= 1 && void run(button));
  return button;
}
