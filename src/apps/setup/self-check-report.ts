import { rulesetName } from "../../data/ruleset-setting.ts";
import { caughtFaults } from "../../fallback.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import type { CheckResult } from "../../integrations/contract.ts";
import type { LoadState } from "../../rules/ruleset/types.ts";

export interface Verdict {
  kind: keyof typeof LOOKS;
  icon: string;
  /** The load state whose color it borrows. */
  color: LoadState;
  headline: string;
  tally: string;
  distrusted: string[];
  report: string;
}

const LOOKS = {
  passed: { icon: "circle-check", color: "unencumbered" },
  faulty: { icon: "triangle-exclamation", color: "encumbered" },
  failed: { icon: "circle-xmark", color: "overburdened" },
} as const;

const STACK_LINES = 4;

function describeResult({ feature, check, result, reason = "" }: CheckResult): string {
  return t(`SelfCheck.Report.${result}`, { check, reason, feature: t(`SelfCheck.Feature.${feature}`) });
}

function describeWorld(): string {
  const modules = game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`);
  return t("SelfCheck.Report.world", {
    system: game.system.version,
    foundry: game.version,
    browser: navigator.userAgent,
    ruleset: rulesetName(game.settings.get(SYSTEM_ID, "ruleset")),
    modules: modules.join(", ") || t("SelfCheck.Report.none"),
  });
}

function describeFaults(): string[] {
  return caughtFaults().map(({ where, message, stack }) => {
    const frames = stack.split("\n").filter((line) => /:\d+:\d+/.test(line));
    const lines = frames.slice(0, STACK_LINES).map((line) => `  ${line.trim()}`);
    return [t("SelfCheck.Report.fault", { where, message }), ...lines].join("\n");
  });
}

export function verdictOn(results: readonly CheckResult[]): Verdict {
  const having = (wanted: CheckResult["result"]): CheckResult[] =>
    results.filter(({ result }) => result === wanted);
  const [failed, skipped, passed] = [having("failed"), having("skipped"), having("passed")];
  const faults = describeFaults();
  const kind = failed.length > 0 ? "failed" : faults.length > 0 ? "faulty" : "passed";
  const tally = t("SelfCheck.tally", {
    passed: passed.length,
    skipped: skipped.length,
    failed: failed.length,
  });
  const notable = [...failed, ...skipped, ...passed.filter(({ reason }) => reason)];
  const paragraphs = [describeWorld(), tally, ...notable.map(describeResult), ...faults];
  return {
    kind,
    ...LOOKS[kind],
    headline: t(`SelfCheck.Verdict.${kind}`),
    tally,
    distrusted: [...new Set(failed.map(({ feature }) => t(`SelfCheck.Feature.${feature}`)))],
    // A report is meant to be posted, so the address of the GM's server is taken out.
    report: paragraphs.join("\n\n").replaceAll(location.origin, ""),
  };
}
