/**
 * Runs the BUILT system on the preview page in Chromium. Run `npm run build` first.
 *
 *   const table = await openTable({ players: 1 });   // an empty world; `example: true` for the example
 *   const { gm, players: [player] } = table;                         // Playwright pages that share one store
 *   const id = await gm.evaluate(async () => (await Actor.create({ name: "Vala", type: "character" })).id);
 *
 * Options: players (0 to 2), theme ("dark" | "light"), lang ("pseudo"), switches, viewport, and
 * example ("fresh" is an empty world whose first-run welcome is still to come).
 * Return only plain data from `evaluate`. A console error, uncaught error or violation on any page fails the test,
 * unless `expectViolation(/re/)` claims it. A table opened inside a test is closed when the test ends.
 *
 *   table.join("player1")             opens one more page
 *   table.setFault({ delay, fail })   disturbs every write from now on; no argument ends it
 *   ready(page)                       waits for the page after a reload
 *   queueDice(page, [1, 2], 6)        the next faces of that page's dice
 *   count(page, async () => ...)      { writes, renders } during the work; renders are those of windows
 *   drag(source, target)              a real drag between two locators; `{ drop: false }` stays over the target
 *   showTab(page, "combat")           compendium, actors, items, combat or settings; the chat (#chat) always shows
 *   setTheme(page, "light")
 *   notifications(page)               [{ type, message }]
 *   axeViolations(page, selector)     [] when clean
 *   screenshot(pageOrLocator, name)   writes <name>.png into the folder in SCREENSHOTS, if that is set
 */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import type { Switches } from "../../preview/store/protocol.ts";
import type { Fault } from "../../preview/store/store.ts";
import { serve } from "../../tools/serve.ts";
import { violations } from "./violations.ts";

export { expectViolation } from "./violations.ts";

interface TableOptions {
  players?: number;
  example?: boolean | "fresh";
  /** Keeps the cards that tell the GM of players without a character. Otherwise an empty world's chat starts empty. */
  newcomers?: boolean;
  theme?: "dark" | "light";
  lang?: "pseudo";
  switches?: Switches;
  viewport?: { width: number; height: number };
}

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-domain-reliability",
  "--disable-sync",
  "--no-pings",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** A tab that is not in front drops to one frame a second, and each click waits for two. Benchmarks keep real frames. */
const UNTHROTTLED = process.env.VITEST ? ["--disable-frame-rate-limit"] : [];

function findChromium() {
  const { CHROMIUM, PATH = "" } = process.env;
  const onPath = PROGRAMS.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = (CHROMIUM ? [CHROMIUM] : onPath).find((path) => existsSync(path));
  if (found) return found;
  throw new Error("The browser tests need Chromium. Put it on PATH, or set CHROMIUM to its program.");
}

let running: Promise<{ browser: Browser } & Awaited<ReturnType<typeof serve>>> | undefined;

async function start() {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...OFFLINE, ...UNTHROTTLED],
  });
  return { browser, ...(await serve(0)) };
}

/** Vitest calls this after each file. A benchmark calls it itself. */
export async function closeBrowser() {
  const stopping = await running?.catch(() => undefined);
  running = undefined;
  await stopping?.browser.close();
  stopping?.server.close();
}

const vitest = process.env.VITEST ? await import("vitest") : undefined;
vitest?.afterAll(closeBrowser);

export async function ready(page: Page) {
  await page.waitForSelector("body.ready", { state: "attached" }).catch((error) => {
    throw new Error(`The page did not start:\n${violations.join("\n")}`, { cause: error });
  });
}

export async function openTable(options: TableOptions = {}) {
  const {
    players = 0,
    example,
    theme,
    lang,
    switches = {},
    viewport = { width: 1440, height: 900 },
  } = options;
  const { browser, url } = await (running ??= start());
  const context = await browser.newContext({ viewport });
  context.setDefaultTimeout(30_000);
  try {
    vitest?.onTestFinished(() => context.close());
  } catch {
    // Opened outside a test, it lasts as long as the browser.
  }

  async function open(user: string) {
    const page = await context.newPage();
    page.on("pageerror", (error) => violations.push(`[${user}] ${error.stack}`));
    page.on(
      "console",
      (line) => line.type() === "error" && violations.push(`[${user}] ${line.text()} ${line.location().url}`),
    );
    const query = Object.entries({
      user,
      theme,
      lang,
      example: example !== true && (example || "none"),
    }).filter(([, value]) => value);
    for (const [name, isOn] of Object.entries(switches)) if (isOn) query.push(["switch", name]);
    await page.goto(`${url}?${new URLSearchParams(query)}`);
    await ready(page);
    return page;
  }

  const gm = await open("gm");
  const setFault = (fault: Fault | null = null) =>
    gm.evaluate((given) => standIn.control({ fault: given }), fault);
  const table = { gm, players: [] as Page[], join: open, setFault, close: () => context.close() };
  for (let number = 1; number <= players; number++) table.players.push(await open(`player${number}`));
  if (!example && !options.newcomers && players > 0) {
    await gm.waitForFunction((count) => game.messages.size === count, players);
    await gm.evaluate(() => ChatMessage.deleteDocuments(game.messages.map(({ id }) => id)).then(Boolean));
  }
  return table;
}

export function queueDice(page: Page, faces: number[], sides = 6) {
  const uniforms = faces.map((face) => 1 - (face - 0.5) / sides);
  return page.evaluate(
    (queue) => void (CONFIG.Dice.randomUniform = () => queue.shift() ?? Math.random()),
    uniforms,
  );
}

/** Counts until the page has been quiet for a moment after the work. */
export async function count(page: Page, work: () => Promise<unknown>) {
  const counts = await page.evaluateHandle(() => {
    const seen = { writes: 0, renders: 0 };
    standIn.port.addEventListener(
      "message",
      ({ data }) => void (seen.writes += JSON.parse(data).type === "written"),
    );
    Hooks.on("renderApplicationV2", (app) => void (seen.renders += app.hasFrame));
    return seen;
  });
  await work();
  for (let before; ;) {
    const now = await counts.jsonValue();
    if (JSON.stringify(now) === before) return now;
    before = JSON.stringify(now);
    await page.waitForTimeout(250);
  }
}

export async function drag(source: Locator, target: Locator, { drop = true } = {}) {
  const { mouse } = source.page();
  await source.hover();
  await mouse.down();
  const { x, y, width, height } = (await source.boundingBox())!;
  await mouse.move(x + width / 2 + 6, y + height / 2, { steps: 2 });
  // The first arrival is a dragenter, and the second a dragover.
  await target.hover({ force: true });
  await target.hover({ force: true });
  if (drop) await mouse.up();
}

export const showTab = (page: Page, tab: string) => page.click(`#sidebar-tabs [data-tab=${tab}]`);

export const setTheme = (page: Page, theme: "dark" | "light") =>
  page.evaluate(
    (name) => void (document.body.className = document.body.className.replace(/theme-\w+/, name)),
    `theme-${theme}`,
  );

export const notifications = (page: Page) =>
  page.evaluate(() => ui.notifications.log.map(({ type, message }) => ({ type, message })));

export async function axeViolations(page: Page, selector = "html") {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  const results = await page.evaluate((within) => globalThis.axe.run(within), selector);
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
}

export async function screenshot(subject: Page | Locator, name: string) {
  if (process.env.SCREENSHOTS)
    await subject.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}
