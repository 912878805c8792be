// The game under a finger.
const assert = require("node:assert/strict");

/** Returns ways to touch it. */
async function asPhone(page, width, height) {
    await page.resize(width, height, true, 1.5);
    await page.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 });
    const touch = async (type, ...places) => {
        await page.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
        await page.ticks(2);
    };
    const tap = async (place) => {
        await touch("touchStart", place);
        await touch("touchEnd");
        await page.ticks(30);
    };
    await page.visit();
    await page.reach("ready");
    await tap(await page.centreOf("#play"));
    await page.reach("title");
    await page.ticks(2);
    return { touch, tap };
}

async function aPhoneHasControlsOnItsScreen(page) {
    const { touch, tap } = await asPhone(page, 740, 360);
    await page.look("phone-title");
    await tap([80, 130]);
    await page.reach("playing");
    await touch("touchStart", [120, 280]);
    await touch("touchMove", [120, 200]);
    await page.ticks(60);
    await touch("touchStart", [120, 200], await page.centreOf("[data-control=jump]"));
    await page.ticks(12);
    await page.look("phone");
    await touch("touchEnd");
    await tap(await page.centreOf("[data-control=pause]"));
    await page.look("phone-paused");
    assert.equal(await page.screen(), "paused");
}

async function eachMoveHasAButtonAndACloseCameraSeesThroughTheHero(page) {
    const { touch, tap } = await asPhone(page, 740, 360);
    // Springs.
    await tap([660, 130]);
    await page.reach("playing");
    const labels = await page.read(`[...document.querySelectorAll("[data-place]:not([hidden])")].map((button) => button.innerText)`);
    assert.deepEqual(labels.sort(), ["Crouch", "Dash", "Sprint"]);
    // Looking up, the camera meets the ground and comes in. The fading needs a shader of its own.
    await touch("touchStart", [450, 200]);
    await touch("touchMove", [450, 100]);
    await page.ticks(48);
    await page.look("close-camera");
}

async function anUprightPhoneReachesEverySettingAndOffersNoRace(page) {
    const { tap } = await asPhone(page, 360, 640);
    await page.look("upright-title");
    const [COMPANY, SETTINGS, PAGE_BACK, DONE, RUNNER, SLOPES] = [[90, 610], [270, 610], [36, 110], [180, 446], [90, 520], [90, 120]];
    for (const place of [SETTINGS, PAGE_BACK]) {
        await tap(place);
        await page.look(`upright-settings-${place[0]}`);
        assert.equal(await page.screen(), "settings");
    }
    await tap(DONE);
    assert.equal(await page.screen(), "title");
    // A rival, a companion, and then alone again.
    for (const place of [COMPANY, COMPANY, COMPANY, SLOPES]) await tap(place);
    await page.reach("playing");
    await page.look("upright-slopes");
    assert(!(await page.isSplit()));
    await tap(await page.centreOf("[data-control=pause]"));
    await page.look("upright-paused");
    await tap([180, 460]);
    await tap(RUNNER);
    await page.reach("playing");
    await page.look("upright-runner");
}

module.exports = {
    aPhoneHasControlsOnItsScreen, eachMoveHasAButtonAndACloseCameraSeesThroughTheHero, anUprightPhoneReachesEverySettingAndOffersNoRace,
};
// An emulated density alone does not reach a canvas's size in pixels.
for (const test of Object.values(module.exports)) test.flags = ["--force-device-scale-factor=1.5"];
