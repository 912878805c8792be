// The menus under a mouse, in a window of 800 by 450.
const assert = require("node:assert/strict");

const [SETTINGS, FULL_SCREEN, JUMP, DONE, BACK_TO_MENU] = [[480, 383], [230, 132], [570, 84], [570, 322], [400, 312]];

async function begin(page, query, screen) {
    await page.resize(800, 450);
    await page.begin(query, screen);
}

/** Clicks so many times, and then waits until a double click would be over. */
async function click(page, place, times = 1) {
    for (; times > 0; times--) {
        await page.click(...place);
        await page.ticks(6);
    }
    await page.ticks(30);
}

async function onlyADeliberateClickBindsTheMouse(page) {
    await begin(page, "", "title");
    await page.look("title-roomy");
    await click(page, SETTINGS, 2);
    assert.equal(await page.screen(), "settings");
    await click(page, JUMP, 2);
    await page.look("binding");
    assert.equal(await page.screen(), "binding");
    await click(page, DONE, 2);
    assert.deepEqual([await page.screen(), await page.stored("settings.toml")], ["title", ""]);
    for (const place of [SETTINGS, JUMP, JUMP]) await click(page, place);
    assert.match(await page.stored("settings.toml"), /jump = \["MouseLeft"/);
}

async function aDoubleClickOnBackToMenuStaysThere(page) {
    await begin(page, "?level=dash", "playing");
    await page.press("KeyP");
    await page.look("paused");
    await click(page, BACK_TO_MENU, 2);
    assert.equal(await page.screen(), "title");
}

async function fullScreenReadsAsTheBrowserHasIt(page) {
    for (let visit = 0; visit < 2; visit++) {
        await begin(page, "", "title");
        for (const place of [SETTINGS, FULL_SCREEN]) await click(page, place);
        assert(await page.read("Boolean(document.fullscreenElement)"), `visit ${visit}`);
        assert.match(await page.stored("settings.toml"), /fullscreen = true/);
    }
    await page.read("document.exitFullscreen()");
    await page.ticks(4);
    assert.match(await page.stored("settings.toml"), /fullscreen = false/);
}

module.exports = { onlyADeliberateClickBindsTheMouse, aDoubleClickOnBackToMenuStaysThere, fullScreenReadsAsTheBrowserHasIt };
