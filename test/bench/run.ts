// Runs every `*.bench.ts` here, or those whose names are given. Each default-exports a function that returns rows.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import type { Row } from "./measure.ts";

const wanted = process.argv.slice(2);
const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".bench.ts"))
  .map((file) => file.replace(".bench.ts", ""))
  .filter((name) => wanted.length === 0 || wanted.includes(name));
if (names.length === 0) throw new Error(`No benchmark is called ${wanted.join(" or ")}.`);

async function print(name: string) {
  const rows: Row[] = await (await import(`./${name}.bench.ts`)).default();
  console.log(`\n## ${name}\n\n| Measure | Result | Goal |\n| --- | --- | --- |`);
  for (const row of rows) {
    console.log(
      `| ${row.name} | ${row.result} | ${row.goal ? `${row.goal}: ${row.met ? "met" : "MISSED"}` : ""} |`,
    );
  }
}

// Each gets a process of its own, since the engine optimizes code for the inputs that it has seen.
if (names.length === 1) await print(names[0]);
else
  for (const name of names)
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], name], { stdio: "inherit" });
