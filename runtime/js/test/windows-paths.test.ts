import assert from "node:assert/strict";
import { posix, win32 } from "node:path";
import { test } from "node:test";
import { pathOnWindows, wordForTool } from "../src/node/windows-paths.js";

test("a path that the tool makes absolute is the one that Windows would make", () => {
  const share = String.raw`\\server\art`;
  for (const folder of [String.raw`C:\game`, "D:\\", share])
    for (const given of [String.raw`maps\a.map`, String.raw`E:\a b\é.obj`, "c:/a", `${share}\\a`]) {
      const absolute = posix.resolve(`/${wordForTool(folder)}`, wordForTool(given));
      assert.equal(win32.normalize(pathOnWindows(absolute)), win32.resolve(folder, given));
      assert.equal(posix.basename(absolute), win32.basename(given));
    }
});
