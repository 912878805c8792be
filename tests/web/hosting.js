// The page on hosts and in browsers that do not behave, and as one page among others.
const assert = require("node:assert/strict");
const { gzipSync } = require("node:zlib");

/** Checks the words of a failure, and takes its cause out of the console's errors. */
async function expectFailure(page, words) {
    await page.reach("failed");
    const shown = await page.read("document.body.innerText");
    assert.match(shown, words);
    assert.match(shown, /Try again/);
    assert.notDeepEqual(page.errors.splice(0), []);
}

async function tryAgain(page) {
    await page.click(...(await page.centreOf("#play")));
    while ((await page.screen().catch(() => "failed")) === "failed");
    await page.reach("ready");
}

async function itLoadsWhateverTheHostSaysOfGzip(page) {
    // The first only names the file's own zipping, as itch.io does, and the second zips it once more.
    for (const encode of [(bytes) => bytes, (bytes) => gzipSync(bytes, { level: 0 })]) {
        page.host.sendModule = (response, bytes) => response.setHeader("Content-Encoding", "gzip").end(encode(bytes));
        await page.visit();
        await page.reach("ready");
    }
}

async function aFailedDownloadIsExplainedAndCanBeTriedAgain(page) {
    const { sendModule } = page.host;
    const faults = [
        (response) => response.writeHead(503).end(),
        (response) => response.end("<!doctype html>The host's page for a missing file"),
        (response, bytes) => response.write(bytes.subarray(0, 100_000), () => response.destroy()),
        (response, bytes) => response.write(bytes.subarray(0, 100_000)),
    ];
    for (page.host.sendModule of faults) {
        await page.visit();
        await expectFailure(page, /could not be loaded. Check your connection/);
    }
    page.host.sendModule = sendModule;
    await tryAgain(page);
}

async function withoutWebGlItSaysSo(page) {
    await page.visit();
    await expectFailure(page, /WebGL 2/);
}
withoutWebGlItSaysSo.flags = ["--disable-3d-apis"];

async function aLostContextIsExplained(page) {
    await page.begin("", "title");
    await page.read("document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()");
    await page.ticks(12);
    await expectFailure(page, /taken the game's graphics away/);
    await tryAgain(page);
}

async function afterBackItPlaysOn(page) {
    await page.begin("?level=dash", "playing");
    await page.read("globalThis.isSamePage = true");
    await page.visit("../../elsewhere");
    await page.read("history.back()");
    while (!(await page.screen().catch(() => undefined)));
    assert(await page.read("globalThis.isSamePage"), "the browser did not keep the page");
    await page.reach("paused");
    await page.resize(800, 600);
    await page.ticks(4);
    await page.look("back");
    assert.deepEqual(await page.read("[...document.querySelectorAll('canvas')].map((own) => [own.width, own.height])"), [[800, 600]]);
    // Resume.
    await page.click(400, 244);
    await page.ticks(12);
    assert.equal(await page.screen(), "playing");
}

async function theBrowserKeepsItsKeys(page) {
    await page.begin("?level=dash", "playing");
    const isCancelled = (kind, details) => page.read(`!document.querySelector("canvas").dispatchEvent(
        new ${kind}Event("${kind === "Wheel" ? "wheel" : "keydown"}", { bubbles: true, cancelable: true, ...${JSON.stringify(details)} }))`);
    const browsers = [{ code: "F5" }, { code: "F11" }, { code: "F12" }, { code: "ArrowLeft", altKey: true },
        { code: "Equal", ctrlKey: true }, { code: "KeyR", ctrlKey: true }, { code: "KeyR", metaKey: true }];
    for (const key of browsers) assert(!(await isCancelled("Keyboard", key)), key.code);
    assert(!(await isCancelled("Wheel", { ctrlKey: true })));
    for (const code of ["Space", "ArrowDown", "F3", "Tab"]) assert(await isCancelled("Keyboard", { code }), code);
}

async function withStorageRefusedItPlaysAndSaysSo(page) {
    await page.send("Page.addScriptToEvaluateOnNewDocument", {
        source: `Object.defineProperty(globalThis, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })`,
    });
    await page.begin("", "title");
    await page.press("ArrowUp", "ArrowRight", "Enter", "ArrowLeft");
    await page.look("storage-refused");
    assert.match(page.errors.splice(0).join(), /Your settings will be lost.* Allow this site to store data/);
    assert.equal(await page.screen(), "settings");
}

module.exports = {
    itLoadsWhateverTheHostSaysOfGzip, aFailedDownloadIsExplainedAndCanBeTriedAgain, withoutWebGlItSaysSo,
    aLostContextIsExplained, afterBackItPlaysOn, theBrowserKeepsItsKeys, withStorageRefusedItPlaysAndSaysSo,
};
