import { expireEffects } from "../documents/effect-expiry.ts";
import type { Data } from "../store/protocol.ts";
import { game } from "./globals.ts";
import { Hooks } from "./hooks.ts";
import { reportError } from "./violations.ts";

/** `game.time`: the world's clock, in seconds. It is the world setting `core.time`, so only a GM can set it. */
export class GameTime {
  worldTime: number;

  constructor() {
    game.settings.register("core", "time", {
      scope: "world",
      type: Number,
      default: 0,
      onChange: (time, options, userId) => this.onUpdateWorldTime(time as number, options, userId),
    });
    this.worldTime = game.settings.get("core", "time") as number;
  }

  /** All clients share it. */
  get serverTime(): number {
    return Date.now();
  }

  advance(seconds: number): Promise<number> {
    return this.set(this.worldTime + seconds);
  }

  set(time: number): Promise<number> {
    return game.settings.set("core", "time", time) as Promise<number>;
  }

  onUpdateWorldTime(worldTime: number, options?: Data, userId?: string): void {
    const delta = worldTime - this.worldTime;
    this.worldTime = worldTime;
    expireEffects("updateWorldTime").catch((error: unknown) => reportError("Expiry", error));
    Hooks.callAll("updateWorldTime", worldTime, delta, options, userId);
  }
}
