// The game, played with keys, a mouse and a pad.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { basename, join } = require("node:path");

// Holds the keys of each input of a 2D trial for its ticks.
async function follow(page, trial) {
    let [held, now] = [[], 0];
    const hold = async (keys, until) => {
        if (until <= now) return;
        for (const key of held.filter((key) => !keys.includes(key))) await page.key(key, false);
        for (const key of keys.filter((key) => !held.includes(key))) await page.key(key, true);
        await page.ticks(until - now);
        [held, now] = [keys, until];
    };
    for (const input of fs.readFileSync(trial, "utf8").split("[[input]]").slice(1)) {
        const value = (name) => JSON.parse(input.match(new RegExp(`^${name} = (.*)`, "m"))?.[1] ?? "[]");
        const [x, y] = value("move");
        const buttons = [...value("hold"), ...value("press")].map((name) => ({ jump: "Space", dash: "KeyE" })[name]);
        await hold([], Math.round(60 * value("from")));
        // The level's +X is the screen's left.
        await hold([x < 0 && "KeyD", x > 0 && "KeyA", y > 0 && "KeyW", y < 0 && "KeyS", ...buttons].filter(Boolean), Math.round(60 * value("to")));
    }
    await hold([], now + 60);
}

async function keysReachAResultThatLasts(page) {
    await page.begin("", "title");
    await page.ticks(4);
    await page.look("title");
    assert.equal(await page.read("sounds[0].state"), "running");
    await page.press("ArrowUp", "ArrowRight", "Enter", "ArrowLeft", "Escape", "ArrowUp", "ArrowLeft", "Enter");
    await page.reach("playing");
    await follow(page, join(__dirname, "../trials/scenes/dash.toml"));
    await page.look("result");
    assert.equal(await page.screen(), "result");
    await page.begin("", "title");
    await page.ticks(4);
    await page.look("title-again");
    assert.match(await page.stored("best-times.toml"), /dash = 1\d/);
    assert.match(await page.stored("settings.toml"), /volume = 0.75/);
}

async function everyLevelOpensByItsName(page) {
    for (const scene of fs.readdirSync(join(__dirname, "../../data/sprites/cards")).filter((name) => name.endsWith(".png"))) {
        await page.begin(`?level=${basename(scene, ".png")}`, "playing");
        await page.ticks(12);
        await page.look(basename(scene, ".png"));
    }
    await page.begin("?level=moon", "title");
}

async function theCursorIsHeldInPlayAndFreedForThePanel(page) {
    await page.begin("?level=slopes", "playing");
    await page.click(200, 200);
    await page.ticks(24);
    assert(await page.read("Boolean(document.pointerLockElement)"));
    await page.press("Tab", "ArrowRight");
    await page.look("tuning");
    assert.deepEqual([await page.screen(), await page.read("Boolean(document.pointerLockElement)")], ["tuning", false]);
}

// A page has no threads for the rival's map, and its own kind of frame buffers for a split screen.
async function thereIsCompany(page) {
    for (const [name, presses] of [["rival", 1], ["two-players", 3]]) {
        await page.begin("", "title");
        await page.press("ArrowUp", ...Array(presses).fill("Enter"), "ArrowDown", "ArrowRight", "ArrowRight", "Enter");
        await page.reach("playing");
        await page.ticks(216);
        await page.look(name);
        assert.equal(await page.isSplit(), name === "two-players");
    }
}

async function theAdventureContinuesAndAnExitChangesItsScene(page) {
    const saved = fs.readFileSync(join(__dirname, "../fixtures/adventure.toml"), "utf8");
    await page.send("Page.addScriptToEvaluateOnNewDocument", { source: `localStorage["surefoot/adventure.toml"] = ${JSON.stringify(saved)}` });
    await page.begin("", "title");
    await page.press("Enter");
    await page.reach("playing");
    await page.look("keep");
    // Back out of the way in.
    await page.key("KeyS", true);
    await page.ticks(96);
    await page.look("after-exit");
    assert.match(await page.stored("adventure.toml"), /scene = "Village"/);
}

async function aPadWorksTheMenus(page) {
    await page.begin("", "title");
    await page.read(`{
        const pad = { id: "pad", index: 0, connected: true, mapping: "standard", timestamp: 1, axes: [0, 0, 0, 0] };
        pad.buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
        navigator.getGamepads = () => [pad];
        globalThis.pushSouth = () => (pad.buttons[0] = { pressed: true, value: 1 });
    }`);
    await page.ticks(4);
    await page.read("pushSouth()");
    await page.reach("playing");
}

async function restartingA3dLevelPlaysOn(page) {
    await page.begin("?level=slopes", "playing");
    await page.click(200, 200);
    await page.ticks(4);
    // The browser's word that the cursor is free may come after the level has loaded.
    await page.read(`{
        addEventListener("pointerlockchange", (event) => {
            if (!event.isTrusted || document.pointerLockElement) return;
            event.stopPropagation();
            globalThis.tellLate = () => document.dispatchEvent(new Event("pointerlockchange"));
        }, true);
    }`);
    await page.press("KeyR");
    await page.reach("playing");
    await page.ticks(4);
    await page.read("tellLate()");
    await page.ticks(4);
    assert.equal(await page.screen(), "playing");
}

async function aCursorThatTheBrowserTakesBackPauses(page) {
    await page.begin("?level=slopes", "playing");
    await page.click(200, 200);
    await page.ticks(4);
    await page.read("Document.prototype.exitPointerLock.call(document)");
    await page.reach("paused");
}

module.exports = {
    keysReachAResultThatLasts, everyLevelOpensByItsName, theCursorIsHeldInPlayAndFreedForThePanel, thereIsCompany,
    theAdventureContinuesAndAnExitChangesItsScene, aPadWorksTheMenus, restartingA3dLevelPlaysOn,
    aCursorThatTheBrowserTakesBackPauses,
};
