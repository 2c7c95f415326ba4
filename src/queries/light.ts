import { asFigureItems } from "../data/adapter.ts";
import { activeRuleset } from "../data/ruleset-setting.ts";
import { changesTo, onEach } from "../hooks.ts";
import { t } from "../i18n.ts";
import type { FigureItem } from "../rules/figure/item.ts";
import { isLit } from "../rules/light/burning.ts";
import { actorsWhere, findActor, sourceOf } from "./actors.ts";
import { withTokenActors } from "./template-actors.ts";

/** The UUIDs of the actors that have something lit, so that the clock need not look at any other. */
const bearers = new Set<string>();

export function worldTime(): number {
  return game.time.worldTime;
}

export function litItemsOf(actor: Actor.Implementation): FigureItem[] {
  return asFigureItems(actor.items.contents).filter(isLit);
}

/** Every actor that has something lit. */
export function lightBearers(): Actor.Implementation[] {
  return [...bearers].flatMap((uuid) => findActor(uuid) ?? []);
}

function storesLit(source: { items?: unknown }): boolean {
  return Array.isArray(source.items) && source.items.some(isLit);
}

/** Actors whose items have changed. One write can fire thousands of hooks, so each actor is looked at once after it. */
const stale = new Set<Actor.Implementation>();

/** An unlinked token inherits what its sidebar actor has lit, with no hook of its own. */
function noteStale(): void {
  const actors = [...stale].filter((actor) => bearers.has(actor.uuid) || storesLit(sourceOf(actor)));
  stale.clear();
  for (const actor of actors.flatMap(withTokenActors))
    if (storesLit(sourceOf(actor))) bearers.add(actor.uuid);
    else bearers.delete(actor.uuid);
  if (actors.length > 0) Hooks.callAll("packAndPace.lightsChanged");
}

function note(actor: Actor.Implementation | null): void {
  if (!actor || actor.pack) return;
  if (stale.size === 0) queueMicrotask(noteStale);
  stale.add(actor);
}

function noteToken({ actor }: TokenDocument.Implementation): void {
  note(actor);
}

/** A bearer that is gone, or no longer stands for its token, is dropped here. */
function dropMissing(): void {
  if (bearers.size === 0) return;
  for (const uuid of bearers) if (!findActor(uuid)) bearers.delete(uuid);
  Hooks.callAll("packAndPace.lightsChanged");
}

export function trackLights(): void {
  actorsWhere(storesLit).forEach(note);
  onEach(changesTo("Item"), ({ actor }: Item.Implementation) => note(actor));
  onEach(["createActor", "updateActor"], note);
  onEach(["deleteActor", "deleteToken", "deleteScene"], dropMissing);
  Hooks.on("createToken", noteToken);
  Hooks.on("createScene", ({ tokens }) => tokens.forEach(noteToken));
  Hooks.on("updateToken", (token, changes) => {
    if (!Object.keys(changes).some((key) => /^(actorId|actorLink|hidden|(==)?delta)$/.test(key))) return;
    noteToken(token);
    dropMissing();
  });
}

/** Rounded up, so that a light that still burns never shows none. */
export function describeTime(seconds: number): string {
  const total = Math.ceil(seconds / 60);
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  return t(hours === 0 ? "Light.minutes" : minutes === 0 ? "Light.hours" : "Light.hoursAndMinutes", {
    hours,
    minutes,
  });
}

export function isLow(seconds: number): boolean {
  return seconds <= activeRuleset().time.lightWarning * 60;
}
