// Fetches the game behind a loading bar, and starts it at a click, which lets it have sound.
// The module must export `play`, and may export `interrupt`. If it shows touch controls, it exports
// `touchButton` and `touchSticks` too.

import { keepCanvasSized, leaveBrowserItsKeys, surviveBack, watchPointerLock } from "./canvas.js";
import { fail, lift, offer, say, setScreen, showProgress } from "./cover.js";
import { download, inTime } from "./download.js";
import { host } from "./host.js";
import { isTouched, watchTouches } from "./touch.js";

const NO_WEBGL = `${document.title} needs WebGL 2, which this browser lacks or has turned off. Turn on hardware acceleration, or try another browser.`;
const NOT_LOADED = "The game could not be loaded. Check your connection, and try again.";
const CONTEXT_LOST = "The browser has taken the game's graphics away, as it may when memory is short. What was saved is still there.";

/** @typedef {import("./touch.js").Game & { play(level?: string): void, interrupt?(): void }} Game */

/** @returns {Promise<Game>} */
async function load() {
    const [game, module] = await Promise.all([
        inTime(import("./pkg/executor_wasm.js")),
        download(document.body.dataset.module ?? "", showProgress),
    ]);
    await game.default({ module_or_path: module });
    return game;
}

/**
 * @param {Game} game
 * @returns {Promise<void>}
 */
async function start(game) {
    const interrupt = () => game.interrupt?.();
    keepCanvasSized();
    surviveBack(interrupt);
    leaveBrowserItsKeys();
    watchPointerLock(isTouched, interrupt);
    watchTouches(game);
    addEventListener("webglcontextlost", () => fail(CONTEXT_LOST), true);
    setScreen("ready");
    say("Keyboard and mouse, a gamepad or a touch screen.");
    await offer("Play");
    setScreen("started");
    say("Starting...");
    game.play(new URLSearchParams(location.search).get("level") ?? undefined);
    await new Promise(requestAnimationFrame);
    lift();
    document.querySelector("canvas")?.focus();
}

Object.assign(globalThis, { surefootHost: host });
if (document.createElement("canvas").getContext("webgl2")) {
    say("Loading...");
    load().then(start, (cause) => fail(NOT_LOADED, cause)).catch(host.fail);
} else {
    fail(NO_WEBGL);
}
