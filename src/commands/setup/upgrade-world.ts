import { onEach } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import type { Migration } from "../../migrations/migrate.ts";
import { notify } from "../../notify.ts";
import { enqueue } from "../../writer/queue.ts";
import { isWriter } from "../../writer/writer.ts";

/** The documents that hold the system's data. */
const GUARDED: readonly string[] = [
  "Actor",
  "ActorDelta",
  "Item",
  "ActiveEffect",
  "Token",
  "Combatant",
  "RegionBehavior",
];

function forbidWrites(message: string): void {
  const forbid = (): false => {
    notify("error", message);
    return false;
  };
  const before = (...names: string[]): string[] =>
    ["Create", "Update", "Delete"].flatMap((verb) => names.map((name) => `pre${verb}${name}`));
  onEach(before(...GUARDED), forbid);
  onEach(before("Setting"), ({ key }: { key: string }) => !key.startsWith(`${SYSTEM_ID}.`) || forbid());
  notify("error", message, { permanent: true });
}

/**
 * An Adventure keeps its documents in the format of the release that built it, so they are migrated once imported.
 * Each format came with the major release of the same number.
 */
function followAdventures(migrations: readonly Migration[]): void {
  Hooks.on("importAdventure", ({ _stats }, _form, created, updated) => {
    const built = Number.parseInt(_stats?.systemVersion ?? "");
    const documents = [created, updated].flatMap((byName) => Object.values<unknown>(byName).flat());
    void enqueue(async () => {
      for (let format = Math.max(built, 1) + 1; format <= migrations.length + 1; format++)
        if (!(await migrations[format - 2]?.(format, documents))) break;
      return { ok: true };
    });
  });
}

/** Stamps a new world with the present format, and takes an older one through each migration that it lacks. */
export async function upgradeWorld(migrations: readonly Migration[]): Promise<void> {
  const present = migrations.length + 1;
  const stored = game.settings.get(SYSTEM_ID, "format");
  if (stored > present) return forbidWrites(t("Refusal.newerFormat", { stored, known: present }));
  followAdventures(migrations);
  if (stored === present || !game.user.isGM || !(await isWriter())) return;
  if (stored === 0) await game.settings.set(SYSTEM_ID, "format", present);
  for (let format = (stored || present) + 1; format <= present; format++) {
    if (!(await migrations[format - 2]?.(format))) return;
    await game.settings.set(SYSTEM_ID, "format", format);
  }
}
