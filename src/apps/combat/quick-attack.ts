import { actingFor } from "../../commands/costs/turn-request.ts";
import { orSkip, withFallback } from "../../fallback.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { SYSTEM_ID, textKey } from "../../id.ts";
import { report } from "../../notify.ts";
import { checkNearestFoe, possibleTargets, readyWeapons } from "../../queries/combat/aim.ts";
import { type Attacker, canAttack, whyBarred, workOutAttack } from "../../queries/combat/attack.ts";
import { type Refusal, refuse } from "../../rules/refusal.ts";
import { element, hudButton, type Keys } from "../dom.ts";
import { type Aim, aimEntry, ATTACK_ICON, strikeOneOf } from "./strike.ts";

// The attack of the token HUD and of the key, which picks the weapon and the target where they are obvious.

/** The weapons to choose among. One that is out of ammunition counts only if all are, so that the refusal says so. */
function weaponIdsOf(attacker: Attacker): (string | null)[] {
  const ready = readyWeapons(attacker.actor).map(({ id }) => id);
  const usable = ready.filter((itemId) => workOutAttack(attacker, { itemId }, true).ok);
  return [usable, ready].find((ids) => ids.length > 0) ?? [null];
}

/** The user's target, or else each foe in reach, with the first weapon that reaches. */
function aimsOf(attacker: Attacker): Aim[] {
  const byWeapon = weaponIdsOf(attacker).map((itemId) =>
    possibleTargets(attacker, { itemId }).map((target) => ({ itemId, target })),
  );
  return byWeapon.find(([aim]) => aim && canAttack(attacker, aim)) ?? byWeapon[0] ?? [];
}

function whyNoAim(attacker: Attacker): Refusal {
  return checkNearestFoe(attacker, { itemId: weaponIdsOf(attacker)[0] ?? null }) ?? refuse("noFoeInReach");
}

function quickAttack(attacker: Attacker, keys: Keys, anchor?: HTMLElement): unknown {
  const aims = aimsOf(attacker);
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
  const caption = aims[0]?.itemId === null ? t("Hud.unarmed", { whom }) : whom;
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
      withFallback(
        "attack",
        () => attackByKey({ shiftKey: isShift, altKey: isAlt }),
        () => false,
      ),
  });
}
