import { actingFor } from "../../commands/costs/turn-request.ts";
import { orSkip } from "../../fallback.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID, textKey } from "../../id.ts";
import { report } from "../../notify.ts";
import { possibleTargets, readyWeapons } from "../../queries/combat/aim.ts";
import { type AttackChoice, type Attacker, canAttack, workOutAttack } from "../../queries/combat/attack.ts";
import { refuse } from "../../rules/refusal.ts";
import { element, hudButton, type Keys } from "../dom.ts";
import { type MenuEntry, openMenu } from "../menu.ts";
import { ATTACK_ICON, describeAim, strike } from "./attack-buttons.ts";

// The attack of the token HUD and of the key, which picks the weapon and the target where they are obvious.

type Token = TokenDocument.Implementation;

interface Aim extends AttackChoice {
  target: Token;
}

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

function entryFor(attacker: Attacker, aim: Aim): MenuEntry {
  const { chance, terms, isRefused } = describeAim(attacker, aim);
  const { name } = aim.target;
  const weapon = attacker.actor.items.get(aim.itemId ?? "")?.name ?? t("Combat.unarmed");
  return {
    icon: ATTACK_ICON,
    label: chance ? t("Hud.odds", { name, chance }) : name,
    note: t("Hud.terms", { weapon, terms }),
    unavailable: isRefused,
    run: (keys) => strike(attacker.actor, aim, keys),
    // Foes often share a name, so the map shows which one this is.
    preview: () => highlight(aim.target),
  };
}

let highlighted: Token | undefined;

function highlight(token?: Token): void {
  for (const object of [highlighted?.object, token?.object]) {
    if (!object) continue;
    object.hover = object === token?.object;
    object.renderFlags.set({ refreshState: true });
  }
  highlighted = token;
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
  const entries = aims.map((aim) => entryFor(attacker, aim));
  if (!attacker.turn && entries.length === 0) return null;
  const only = entries.length === 1 ? entries[0] : undefined;
  const caption = only?.label ?? t(entries.length > 0 ? "Hud.foes" : "Hud.noFoe", { count: entries.length });
  const label = t(only ? "Hud.attackOn" : "Hud.attack", { caption, terms: only?.note ?? "" });
  const button = hudButton(ATTACK_ICON, `${label} ${keyHint()}`.trim(), (anchor, keys) => {
    if (entries.length > 1) return openMenu(anchor, t("Combat.attack"), entries, () => highlight());
    return aims[0] ? strike(actor, aims[0], keys) : report(refuse("noFoeInReach"));
  });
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

/** Of several foes in reach, the key strikes the one under the pointer. */
function attackByKey(keys: Keys): unknown {
  const [token, other] = canvas.tokens?.controlled ?? [];
  if (!token || other) return report(refuse("selectAttacker"));
  const attacker = actingFor(token.actor);
  if (!attacker.ok) return report(attacker);
  const aims = aimsOf(attacker);
  const aim = aims.length > 1 ? aims.find(({ target }) => target.object?.hover) : aims[0];
  return aim
    ? strike(attacker.actor, aim, keys)
    : report(refuse(aims.length > 0 ? "whichFoe" : "noFoeInReach"));
}

export function registerAttackKey(): void {
  game.keybindings.register(SYSTEM_ID, "attack", {
    name: textKey("Combat.attack"),
    hint: textKey("Hud.keyHint"),
    editable: [{ key: "KeyX" }],
    reservedModifiers: ["Shift", "Alt"] as foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS[],
    onDown: ({ isShift, isAlt }) => {
      orSkip("attack", () => attackByKey({ shiftKey: isShift, altKey: isAlt }));
      return true;
    },
  });
}
