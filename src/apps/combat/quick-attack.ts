import { orElse, orSkip } from "../../fallback.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { SYSTEM_ID, textKey } from "../../id.ts";
import { report } from "../../notify.ts";
import { type Acting, actingFor } from "../../queries/acting.ts";
import { checkNearestFoe } from "../../queries/combat/aim.ts";
import { whyBarred } from "../../queries/combat/attack.ts";
import { aimsOf, attacksToMake, weaponsToTry } from "../../queries/combat/next-attack.ts";
import { type Refusal, refuse } from "../../rules/refusal.ts";
import { element, hudButton, type Keys } from "../dom.ts";
import { aimEntry, ATTACK_ICON, strikeOneOf } from "./strike.ts";

// The attack of the token HUD and of the key, which picks the weapon and the target where they are obvious.
// It makes all the attacks that the action has, where a weapon's own button makes one.

function whyNoAim(attacker: Acting): Refusal {
  return checkNearestFoe(attacker, { itemId: weaponsToTry(attacker)[0] ?? null }) ?? refuse("noFoeInReach");
}

function quickAttack(attacker: Acting, keys: Keys, anchor?: HTMLElement): unknown {
  const aims = aimsOf(attacker).map((aim) => ({ ...aim, goesOn: true }));
  if (aims.length > 0) return strikeOneOf(attacker, aims, keys, anchor);
  return report(whyNoAim(attacker));
}

/** The key's name, as this user has bound it. */
function keyHint(): string {
  const [binding] = game.keybindings.get(SYSTEM_ID, "attack");
  const keys = binding && [...(binding.modifiers ?? []), binding.key.replace(/^(Key|Digit)/, "")];
  return keys ? t("Hud.key", { key: keys.join("+") }) : "";
}

/** Null outside combat while there is nobody to attack. */
function attackButton(actor: Actor.Implementation): HTMLElement | null {
  const attacker = actingFor(actor);
  if (!attacker.ok) return null;
  const aims = aimsOf(attacker);
  const entries = aims.map((aim) => aimEntry(attacker, aim));
  if (!attacker.turn && entries.length === 0) return null;
  const only = entries.length === 1 ? entries[0] : undefined;
  const refusal = aims[0] ? whyBarred(attacker, aims[0]) : whyNoAim(attacker);
  const facingAway = refusal?.reason === "notInFront" ? refusal : null;
  const whom = facingAway
    ? t("Hud.notFacing", { target: String(facingAway.details?.target) })
    : (only?.label ?? t(entries.length > 0 ? "Hud.foes" : "Hud.noFoe", { count: entries.length }));
  // A weapon that is still sheathed is easily forgotten.
  const armed = aims[0]?.itemId === null ? t("Hud.unarmed", { whom }) : whom;
  const count = refusal ? 1 : attacksToMake(attacker);
  const caption = count > 1 ? t("Hud.several", { count, whom: armed }) : armed;
  const terms = only?.note ?? (facingAway && describeRefusal(facingAway));
  const label = t(terms ? "Hud.attackOn" : "Hud.attack", { caption, terms: terms ?? "" });
  const button = hudButton(ATTACK_ICON, `${label} ${keyHint()}`.trim(), (anchor, keys) =>
    quickAttack(attacker, keys, anchor),
  );
  button.classList.add("pp-hud-attack");
  if (entries.every(({ unavailable }) => unavailable)) button.ariaDisabled = "true";
  button.append(element("span", {}, caption));
  return button;
}

let shown: { button: HTMLElement; actor: Actor.Implementation } | undefined;

export function addAttackButton(actor: Actor.Implementation, hud: HTMLElement): void {
  const button = attackButton(actor);
  if (button) hud.querySelector(".col.left")?.append(button);
  shown = button ? { button, actor } : undefined;
}

/** Foundry draws the HUD again for its own token only, and the button also depends on the others and on the turn. */
export function refreshAttackButton(): void {
  if (!shown?.button.isConnected) return;
  const button = attackButton(shown.actor);
  if (!button) return shown.button.remove();
  const hadFocus = shown.button.matches(":focus");
  shown.button.replaceWith(button);
  shown.button = button;
  if (hadFocus) button.focus();
}

/** False if there is nobody to attack, which leaves the key to modules. A user with a figure selected is told why. */
function attackByKey(keys: Keys): boolean {
  const selected = canvas.tokens?.controlled ?? [];
  if (!selected.some(({ actor }) => actor?.isFigure())) return false;
  const attacker = selected.length > 1 ? refuse("selectAttacker") : actingFor(selected[0]?.actor ?? null);
  if (!attacker.ok) return report(attacker).ok;
  const hasAim = aimsOf(attacker).length > 0;
  orSkip("attack", () => quickAttack(attacker, keys));
  return hasAim;
}

export function registerAttackKey(): void {
  game.keybindings.register(SYSTEM_ID, "attack", {
    name: textKey("Combat.attack"),
    hint: textKey("Hud.keyHint"),
    editable: [{ key: "KeyX" }],
    reservedModifiers: ["Shift", "Alt"] as foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS[],
    onDown: ({ isShift, isAlt }) =>
      orElse("attack", () => attackByKey({ shiftKey: isShift, altKey: isAlt }), false),
  });
}
