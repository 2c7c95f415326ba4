/** Runs a command with its arguments. A failure ends it with its message alone. */
export async function runCommand(command: (args: string[]) => Promise<void> | void): Promise<void> {
  try {
    await command(process.argv.slice(2));
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}
