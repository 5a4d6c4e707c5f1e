import process from "node:process";
// @ts-types="@types/which"
import which from "which";
import { InputError } from "../../lib/input_error.ts";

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

/** Where the installers of macOS and Windows put a browser, which is not on the PATH. */
export function installedPlaces(
  { platform, env }: Pick<typeof process, "platform" | "env">,
): string[] {
  if (platform === "darwin") {
    return ["Google Chrome", "Chromium", "Microsoft Edge"].flatMap((name) =>
      ["", env.HOME ?? ""].map((home) => `${home}/Applications/${name}.app/Contents/MacOS/${name}`)
    );
  }
  if (platform !== "win32") return [];
  const roots = [env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA].filter(Boolean);
  return [["Google\\Chrome", "chrome"], ["Chromium", "chrome"], ["Microsoft\\Edge", "msedge"]]
    .flatMap(([folder, name]) =>
      roots.map((root) => `${root}\\${folder}\\Application\\${name}.exe`)
    );
}

/** The path of a Chromium: the one that is named, or one on the PATH, or one that is installed. */
export function findBrowser(named = process.env.CHROME_PATH): string | undefined {
  // On macOS, people name the application and not the program inside it.
  const program = named?.replace(/([^/]+)\.app\/?$/, "$1.app/Contents/MacOS/$1");
  for (const name of program ? [program] : [...NAMES, ...installedPlaces(process)]) {
    const found = which.sync(name, { nothrow: true });
    if (found) return found;
  }
  if (named) throw new InputError(`Cannot print with ${named}: there is no such program`);
  return undefined;
}
