import { CONFIG, game } from "../../core/globals.ts";
import { Hooks } from "../../core/hooks.ts";
import { escapeHTML } from "../../core/utils.ts";
import { MOVEMENT } from "../actions.ts";
import type { Token } from "../token.ts";

function control(action: string, label: string, icon: string, active: boolean, value = ""): string {
  const face = icon.startsWith("fa-")
    ? `<i class="${icon}" inert></i>`
    : `<img src="${escapeHTML(icon)}" alt="">`;
  return `<button type="button" class="control-icon ${active ? "active" : ""}" data-action="${action}" data-value="${value}"
    aria-label="${escapeHTML(label)}" data-tooltip-text="${escapeHTML(label)}" aria-pressed="${active}">${face}</button>`;
}

function barInput({ document }: Token, name: string, label: string): string {
  const bar = document.getBarAttribute(name);
  return bar
    ? `<div class="attribute ${name}"><input type="text" name="${name}" value="${escapeHTML(bar.value)}"
        aria-label="${label}" ${bar.editable ? "" : "disabled"}></div>`
    : "";
}

/** A sign makes a change, and a bare number or "=" sets the value. */
async function editBar({ document, actor }: Token, { name, value }: HTMLInputElement): Promise<void> {
  const [bar, text] = [document.getBarAttribute(name), value.trim()];
  const number = Number(text.replace(/^=/, ""));
  if (bar && text && Number.isFinite(number))
    await actor?.modifyTokenAttribute(String(bar.attribute), number, /^[+-]/.test(text), bar.type === "bar");
}

/** `canvas.hud.token`: a form with a left and a right column of buttons and two bars, as packages expect it. */
export class TokenHUD {
  object: Token | undefined;
  element: HTMLFormElement | undefined;
  #palette = "";

  constructor(private readonly parent: HTMLElement) {}

  get rendered(): boolean {
    return this.element !== undefined;
  }

  bind(token: Token): void {
    this.object = token;
    this.render();
  }

  close(): void {
    this.element?.remove();
    [this.element, this.object, this.#palette] = [undefined, undefined, ""];
  }

  render(): void {
    const token = this.object;
    if (!token) return;
    if (!this.element) {
      this.element = this.parent.appendChild(document.createElement("form"));
      Object.assign(this.element, { id: "token-hud", className: "placeable-hud on-map" });
      this.element.addEventListener("click", ({ target }) => {
        const button = (target as Element).closest<HTMLElement>("[data-action][data-value]");
        if (button && this.object) void this.#act(this.object, button.dataset);
      });
      this.element.addEventListener("submit", (event) => event.preventDefault());
      this.element.addEventListener("change", ({ target }) => {
        if (this.object) void editBar(this.object, target as HTMLInputElement).then(() => this.render());
      });
    }
    const { x, y, hidden, movementAction } = token.document;
    const actions = Object.entries(MOVEMENT.actions).filter(([, config]) => config.canSelect(token.document));
    const statuses = CONFIG.statusEffects.filter(({ hud }) => hud !== false);
    const palettes: Record<string, string[]> = {
      movementActions: actions.map(([id, { label, icon }]) =>
        control("movementAction", label, icon, id === movementAction, id),
      ),
      effects: statuses.map(({ id, name, img }) =>
        control("effect", game.i18n.localize(String(name)), String(img), !!token.actor?.statuses.has(id), id),
      ),
    };
    this.element.style.cssText = `--x: ${x}px; --y: ${y}px; --w: ${token.w}px; --h: ${token.h}px`;
    this.element.innerHTML = `
      <div class="col left">${control("target", "Target", "fa-solid fa-bullseye", token.isTargeted)}</div>
      <div class="col middle">${barInput(token, "bar2", "Second bar")}${barInput(token, "bar1", "First bar")}</div>
      <div class="col right">
        ${game.user.isGM ? control("visibility", "Hide", "fa-solid fa-eye-slash", hidden) : ""}
        ${control("togglePalette", "Status effects", "fa-solid fa-heart-pulse", this.#palette === "effects", "effects")}
        ${control("togglePalette", "Movement action", MOVEMENT.actions[movementAction]?.icon ?? "", this.#palette === "movementActions", "movementActions")}
        ${control("combat", "In combat", "fa-solid fa-shield-halved", token.inCombat)}
        <div class="palette" data-palette="${this.#palette}">${palettes[this.#palette]?.join("") ?? ""}</div>
      </div>`;
    Hooks.callAll("renderTokenHUD", this, this.element, token.document.toObject(), {});
  }

  async #act(token: Token, { action, value = "" }: DOMStringMap): Promise<void> {
    const { document } = token;
    if (action === "togglePalette") this.#palette = this.#palette === value ? "" : value;
    if (action === "target") token.setTarget(!token.isTargeted);
    if (action === "visibility") await document.update({ hidden: !document.hidden });
    if (action === "movementAction") await document.update({ movementAction: value });
    if (action === "effect") await token.actor?.toggleStatusEffect(value);
    if (action === "combat") await document.toggleCombatant();
    this.render();
  }
}
