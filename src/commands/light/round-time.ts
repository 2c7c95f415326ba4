import { activeRuleset } from "../../data/ruleset-setting.ts";
import { onEach } from "../../hooks.ts";

/** Foundry moves the world's clock by `roundTime` with each round of a combat. */
export function followRoundTime(): void {
  onEach(["setup", "packAndPace.rulesChanged"], () => {
    CONFIG.time.roundTime = activeRuleset().time.secondsPerRound;
  });
}
