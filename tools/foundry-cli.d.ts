declare module "@foundryvtt/foundryvtt-cli" {
  export function compilePack(source: string, destination: string, options?: object): Promise<void>;
  export function extractPack(source: string, destination: string, options?: object): Promise<void>;
}
