import { parsePort, serve } from "./serve.ts";

const USAGE = `Usage: pack-and-pace <command>

  preview    Serve the preview on 127.0.0.1, at the port in PORT.`;

async function run([command, ...rest]: string[]): Promise<void> {
  if (command === "preview" && rest.length === 0) {
    const { url } = await serve(parsePort(process.env.PORT));
    console.log(`The Pack & Pace preview is at ${url}\nPress Ctrl+C to stop it.`);
  } else if (command === "--help" || command === "-h") console.log(USAGE);
  else throw new Error(USAGE);
}

try {
  await run(process.argv.slice(2));
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
