// Serves the built page on loopback, and opens it in Chromium.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";
import { chromium } from "playwright-core";
import type { Page } from "playwright-core";
import type { Game } from "../src/game.js";

export const PAGE_FOLDER = fileURLToPath(new URL("../../../build/web/page", import.meta.url));

export async function openBrowser(folder = PAGE_FOLDER) {
  const server = await context({ logLevel: "silent" });
  const { port } = await server.serve({ servedir: folder, host: "127.0.0.1", port: 0 });
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-quic", "--enable-unsafe-swiftshader"],
  });
  return {
    url: `http://127.0.0.1:${port}/`,
    /** Its pixels are few, as the CPU draws them. An uncaught error in it fails the run. */
    async newPage(deviceScaleFactor = 0.1): Promise<Page> {
      const page = await browser.newPage({
        viewport: { width: 1280, height: 720 },
        deviceScaleFactor,
      });
      page.setDefaultTimeout(180_000);
      // tsx names the functions that tests send to the page by calling this.
      await page.addInitScript("globalThis.__name = (named) => named");
      return page.on("pageerror", (error) => {
        throw error;
      });
    },
    async close() {
      await browser.close();
      await server.dispose();
    },
  };
}

/** Waits for a level, and stops the page's clock: the test then advances and draws the game. */
export async function takeOver(page: Page) {
  await page.locator("#status").waitFor({ state: "hidden" });
  return page.evaluateHandle((): Game => {
    if (!globalThis.game) throw new Error("the page has no game");
    globalThis.game.renderer.setAnimationLoop(null);
    return globalThis.game;
  });
}

/** As a user does from a file manager. */
export async function drop(page: Page, files: Record<string, Buffer>): Promise<void> {
  const encoded = Object.entries(files).map(([name, bytes]) => [name, bytes.toString("base64")]);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries)
      transfer.items.add(
        new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name),
      );
    return transfer;
  }, encoded);
  await page.dispatchEvent("#view", "drop", { dataTransfer });
}
