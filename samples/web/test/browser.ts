// Serves the built page on loopback, and opens it in Chromium or Firefox.
import { execFileSync } from "node:child_process";
import type { TestContext } from "node:test";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";
import { chromium } from "playwright-core";
import type { Page } from "playwright-core";
import { launch } from "puppeteer-core";
import type { Game } from "../src/game.js";

export const PAGE_FOLDER = fileURLToPath(new URL("../../../build/web/page", import.meta.url));

const PATIENCE_MILLISECONDS = 180_000;

function pathOf(program: string): string {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

export async function openBrowser(folder = PAGE_FOLDER) {
  const server = await context({ logLevel: "silent" });
  const { port } = await server.serve({ servedir: folder, host: "127.0.0.1", port: 0 });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? pathOf("chromium"),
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
      page.setDefaultTimeout(PATIENCE_MILLISECONDS);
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

/** Playwright drives only its own build of Firefox. WebGL needs a display, even with no window. */
function launchFirefox() {
  return launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? pathOf("firefox-esr"),
    extraPrefsFirefox: {
      "network.captive-portal-service.enabled": false,
      "network.dns.disabled": true,
      "webgl.force-enabled": true,
    },
  });
}

/** Loads a page of the folder, and gives the text of its first `<output>` once that has any. */
export type OutputOf = (name: string) => Promise<string | null>;

/** Starts Chromium and Firefox, for the pages of one folder. An uncaught error fails the run. */
export async function openBothBrowsers(folder: string) {
  const [chrome, firefox] = await Promise.all([openBrowser(folder), launchFirefox()]);
  const [chromeTab, [firefoxTab]] = await Promise.all([chrome.newPage(), firefox.pages()]);
  firefoxTab.setDefaultTimeout(PATIENCE_MILLISECONDS);
  firefoxTab.on("pageerror", (error) => {
    throw error;
  });
  const output = "output:not(:empty)";
  const readers: Record<string, OutputOf> = {
    async Chromium(name) {
      await chromeTab.goto(chrome.url + name);
      return chromeTab.textContent(output);
    },
    async Firefox(name) {
      await firefoxTab.goto(chrome.url + name);
      await firefoxTab.waitForSelector(output);
      return firefoxTab.$eval(output, (element) => element.textContent);
    },
  };
  return {
    /** Runs a check as a subtest for each browser. */
    async each(parent: TestContext, check: (outputOf: OutputOf) => Promise<void>) {
      for (const [name, outputOf] of Object.entries(readers))
        await parent.test(name, () => check(outputOf));
    },
    async close() {
      await firefox.close();
      await chrome.close();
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
