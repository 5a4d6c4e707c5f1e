// @ts-types="@types/which"
import which from "which";

const NAMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "microsoft-edge",
  "msedge",
];

/** Flags that keep a headless Chromium off the network and away from the GPU. */
export const QUIET_FLAGS: readonly string[] = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** The path of a Chromium on `path`, which is the PATH by default. */
export function findBrowser(path?: string): string | undefined {
  for (const name of NAMES) {
    const found = which.sync(name, { nothrow: true, path });
    if (found) return found;
  }
  return undefined;
}
