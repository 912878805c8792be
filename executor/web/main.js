// Fetches the game behind a loading bar, and starts it at a click, which lets it have sound.

import start, * as game from "./pkg/executor_wasm.js";
import { host } from "./host.js";
import { watchTouches } from "./touch.js";

const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const play = /** @type {HTMLButtonElement} */ (document.getElementById("play"));

/**
 * A module that ends in `.pack` is gzipped, so that it is small on a host that compresses nothing.
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function download(path) {
    const response = await fetch(path);
    if (!response.ok || !response.body) throw new Error(`${path} could not be fetched (${response.status}).`);
    const total = Number(response.headers.get("Content-Length"));
    let fetched = 0;
    const counted = response.body.pipeThrough(new TransformStream({
        transform(chunk, stream) {
            fetched += chunk.length;
            if (total) progress.value = fetched / total;
            stream.enqueue(chunk);
        },
    }));
    const bytes = path.endsWith(".pack") ? counted.pipeThrough(new DecompressionStream("gzip")) : counted;
    return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
}

/** @returns {void} */
function watchPointerLock() {
    // A phone has none, and a desktop refuses without a click. Neither must stop the game.
    const request = Element.prototype.requestPointerLock;
    HTMLCanvasElement.prototype.requestPointerLock = async function () {
        if (!host.isTouched()) await Promise.resolve(request?.call(this)).catch(() => {});
    };
    document.exitPointerLock ??= () => {};
    // Escape frees the cursor and never reaches the game.
    document.addEventListener("pointerlockchange", () => {
        if (!document.pointerLockElement && document.body.dataset.screen === "playing") game.interrupt();
    });
}

/** @returns {Promise<void>} */
async function main() {
    if (!document.createElement("canvas").getContext("webgl2")) {
        throw new Error("Surefoot needs WebGL 2, which this browser lacks or has turned off. Turn on hardware acceleration, or try another browser.");
    }
    host.say("Loading...");
    await start({ module_or_path: download(document.body.dataset.module ?? "") });
    watchPointerLock();
    watchTouches(game);
    [progress.hidden, play.hidden, document.body.dataset.screen] = [true, false, "ready"];
    host.say("Keyboard and mouse, a gamepad or a touch screen.");
    play.focus();
    await new Promise((resolve) => play.addEventListener("click", resolve, { once: true }));
    play.hidden = true;
    host.say("Starting...");
    game.play(new URLSearchParams(location.search).get("level") ?? undefined);
}

Object.assign(globalThis, { surefootHost: host });
main().catch((/** @type {Error} */ error) => host.fail(error.message));
