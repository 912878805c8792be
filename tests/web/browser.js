// A headless Chromium with a folder served to it from a sub-folder, driven through its DevTools pipe.
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { createServer } = require("node:http");
const { tmpdir } = require("node:os");
const { extname, join } = require("node:path");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const BASE = "/some/folder/";

// Drawing without a GPU is slow, so the test hands out the game's time a tick at a time.
const CLOCK = `{
    const real = performance.now.bind(performance);
    let held;
    performance.now = () => held ?? real();
    const frame = () => new Promise(requestAnimationFrame);
    globalThis.passTicks = async (ticks) => {
        held = (held ?? real()) + (ticks * 1000) / 60;
        await frame();
        await frame();
    };
    globalThis.sounds = [];
    globalThis.AudioContext = class extends AudioContext {
        constructor(...settings) { super(...settings); sounds.push(this); }
    };
}`;

async function open(folder, pictures, flags = []) {
    const host = { sendModule: (response, bytes) => response.end(bytes) };
    const server = createServer((request, response) => {
        const path = new URL(request.url, "http://127.0.0.1").pathname;
        const file = join(folder, path.slice(BASE.length) || "index.html");
        if (path === "/elsewhere") return response.setHeader("Content-Type", "text/html").end("Another page");
        if (!path.startsWith(BASE) || !fs.existsSync(file)) return response.writeHead(404).end();
        response.setHeader("Content-Type", TYPES[extname(file)] ?? "application/octet-stream");
        if (file.includes(".wasm")) return host.sendModule(response, fs.readFileSync(file));
        response.end(fs.readFileSync(file));
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const profile = fs.mkdtempSync(join(tmpdir(), "surefoot-"));
    const chromium = spawn(process.env.CHROMIUM ?? "chromium", [
        "--headless", "--remote-debugging-pipe", "--enable-unsafe-swiftshader",
        "--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run",
        "--disable-dev-shm-usage", `--user-data-dir=${profile}`, ...flags,
        // As root it does not start otherwise.
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });

    const [waiting, errors] = [new Map(), []];
    let [unread, count, sessionId] = ["", 0, undefined];
    chromium.stdio[4].setEncoding("utf8").on("data", (chunk) => {
        const messages = (unread + chunk).split("\0");
        unread = messages.pop();
        for (const { id, method, params, ...answer } of messages.map((text) => JSON.parse(text))) {
            waiting.get(id)?.(answer);
            const said = params?.args?.map((part) => part.value).join(" ") ?? params?.entry?.text ?? "";
            if (method === "Runtime.exceptionThrown") errors.push(params.exceptionDetails.exception?.description);
            if (params?.type === "error" || /\[ERROR\]|GL_INVALID|INVALID_(OPERATION|VALUE|ENUM)/.test(said)) errors.push(said);
        }
    });
    const send = async (method, params = {}) => {
        chromium.stdio[3].write(JSON.stringify({ id: ++count, method, params, sessionId }) + "\0");
        const { result, error } = await new Promise((resolve) => waiting.set(count, resolve));
        if (error) throw new Error(`${method}: ${error.message}`);
        return result;
    };
    const { targetId } = await send("Target.createTarget", { url: "about:blank" });
    ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
    for (const domain of ["Runtime", "Page", "Log"]) await send(`${domain}.enable`);
    await send("Page.addScriptToEvaluateOnNewDocument", { source: CLOCK });

    const read = async (expression) =>
        (await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true })).result.value;
    const screen = () => read("document.body?.dataset.screen");
    const key = (code, isDown, modifiers = 0) =>
        send("Input.dispatchKeyEvent", { type: isDown ? "keyDown" : "keyUp", code, key: code, modifiers });
    const ticks = async (left) => {
        // The game catches up no more than a quarter of a second at once.
        for (; left > 0; left -= 12) await read(`passTicks(${Math.min(left, 12)})`);
    };
    const page = {
        send, read, screen, key, ticks, errors, host,
        stored: (name) => read(`localStorage["surefoot/${name}"] ?? ""`),
        resize: (width, height, mobile = false, deviceScaleFactor = 1) =>
            send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor, mobile }),
        visit: (query = "") => send("Page.navigate", { url: `http://127.0.0.1:${server.address().port}${BASE}${query}` }),
        async look(name) {
            const picture = Buffer.from((await send("Page.captureScreenshot")).data, "base64");
            if (pictures) fs.writeFileSync(join(pictures, `${name}.png`), picture);
            // One colour packs into far less.
            assert(picture.length > 15_000, `${name} is blank`);
        },
        /** Whether the line between a race's halves runs through the middle of the window. */
        async isSplit() {
            const { data } = await send("Page.captureScreenshot");
            const colour = await read(`(async () => {
                const picture = await createImageBitmap(await (await fetch("data:image/png;base64,${data}")).blob());
                const pixel = new OffscreenCanvas(1, 1).getContext("2d");
                pixel.drawImage(picture, -(picture.width >> 1), -(picture.height >> 1));
                return pixel.getImageData(0, 0, 1, 1).data.join();
            })()`);
            return colour === "34,40,58,255";
        },
        async centreOf(selector) {
            const { x, y, width, height } = await read(`document.querySelector('${selector}').getBoundingClientRect().toJSON()`);
            return [x + width / 2, y + height / 2];
        },
        async begin(query, wanted) {
            await page.visit(query);
            await page.reach("ready");
            await page.click(...(await page.centreOf("#play")));
            await page.reach(wanted);
            await ticks(2);
        },
        async press(...codes) {
            for (const code of codes) {
                await key(code, true);
                await key(code, false);
                await ticks(2);
            }
        },
        async click(x, y) {
            for (const type of ["mouseMoved", "mousePressed", "mouseReleased"]) {
                await send("Input.dispatchMouseEvent", { type, x, y, button: type === "mouseMoved" ? "none" : "left", clickCount: 1 });
            }
        },
        async reach(wanted) {
            for (const end = Date.now() + 180_000; (await screen()) !== wanted; await ticks(1)) {
                if (Date.now() > end || (await screen()) === "failed" && wanted !== "failed") {
                    throw new Error(`no ${wanted} screen, but ${await screen()}\n${errors.join("\n")}`);
                }
            }
        },
        async close() {
            sessionId = undefined;
            send("Browser.close");
            await once(chromium, "close");
            server.close();
            server.closeAllConnections();
            fs.rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
        },
    };
    return page;
}

module.exports = { open };
