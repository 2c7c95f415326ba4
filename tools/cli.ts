#!/usr/bin/env node
import { runCommand } from "./command.ts";
import { install } from "./install.ts";
import { parsePort, serve } from "./serve.ts";

const USAGE = `Usage: pack-and-pace <command>

  preview             Serve the preview on 127.0.0.1, at the port in PORT.
  install <folder>    Copy the system into a Foundry user data folder.`;

async function run([command, ...rest]: string[]): Promise<void> {
  if (command === "preview" && rest.length === 0) {
    const { url } = await serve(parsePort(process.env.PORT));
    console.log(`The Pack & Pace preview is at ${url}\nPress Ctrl+C to stop it.`);
  } else if (command === "install" && rest[0] && rest.length === 1) {
    console.log(
      `Installed Pack & Pace in ${install(rest[0])}\nStart Foundry again, and it is listed under Game Systems.`,
    );
  } else if (command === "--help" || command === "-h") console.log(USAGE);
  else throw new Error(USAGE);
}

await runCommand(run);
