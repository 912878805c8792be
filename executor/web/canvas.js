// Makes the engine's canvas a good part of a web page. Call these before the game starts, so that
// their listeners come before the engine's.

/**
 * The engine lays its canvas out, but leaves it its first count of pixels.
 * @returns {void}
 */
export function keepCanvasSized() {
    let [width, height] = [0, 0];
    const observer = new ResizeObserver(([{ devicePixelContentBoxSize: exact, contentRect: box }]) => {
        // These are the sizes that the engine draws at.
        width = exact?.[0].inlineSize ?? Math.round(box.width * devicePixelRatio);
        height = exact?.[0].blockSize ?? Math.round(box.height * devicePixelRatio);
    });
    const isExact = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    /** @type {HTMLCanvasElement | null} */
    let canvas = null;
    // A new size wipes the canvas, so it is set at the start of a frame, before the engine draws.
    const fit = () => {
        requestAnimationFrame(fit);
        if (!canvas && (canvas = document.querySelector("canvas"))) {
            observer.observe(canvas, { box: isExact ? "device-pixel-content-box" : "content-box" });
        }
        if (canvas && width && (canvas.width !== width || canvas.height !== height)) Object.assign(canvas, { width, height });
    };
    fit();
}

/**
 * The engine drops its window when the page is put aside, and makes a second canvas when the visitor
 * comes Back. The browser keeps the first one whole, so the engine is told of neither.
 * @param {() => void} onLeave
 * @returns {void}
 */
export function surviveBack(onLeave) {
    addEventListener("pagehide", onLeave);
    for (const type of /** @type {const} */ (["pagehide", "pageshow"])) {
        addEventListener(type, (event) => event.persisted && event.stopImmediatePropagation());
    }
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isBrowsersKey({ code, ctrlKey, metaKey, altKey }) {
    if (/^(F5|F6|F11|F12|Browser.*)$/.test(code)) return true;
    if (altKey && /^(ArrowLeft|ArrowRight|Home)$/.test(code)) return true;
    // A player may have bound Ctrl itself, and run or jump while it is held.
    return metaKey || (ctrlKey && !/^(Control|Shift|Arrow|Space)/.test(code));
}

/**
 * The engine cancels each key and each turn of the wheel that reaches its canvas.
 * @returns {void}
 */
export function leaveBrowserItsKeys() {
    addEventListener("keydown", (event) => isBrowsersKey(event) && event.stopPropagation(), true);
    addEventListener("wheel", (event) => event.ctrlKey && event.stopPropagation(), true);
}

/**
 * @param {() => boolean} isTouched
 * @param {() => void} onTaken Called when the browser takes the cursor back, as at Escape, which the game never sees.
 * @returns {void}
 */
export function watchPointerLock(isTouched, onTaken) {
    const [request, exit] = [Element.prototype.requestPointerLock, Document.prototype.exitPointerLock];
    // The browser answers late, when the game may already want the opposite.
    let [isWanted, isLettingGo] = [false, false];
    // A phone has no lock, and a desktop refuses one without a click. Neither must stop the game.
    HTMLCanvasElement.prototype.requestPointerLock = async function () {
        isWanted = true;
        if (!isTouched()) await Promise.resolve(request?.call(this)).catch(() => {});
    };
    document.exitPointerLock = () => {
        isWanted = false;
        isLettingGo ||= Boolean(document.pointerLockElement);
        exit?.call(document);
    };
    document.addEventListener("pointerlockchange", () => {
        if (!document.pointerLockElement && isWanted && !isLettingGo) onTaken();
        isLettingGo = false;
        if (document.pointerLockElement && !isWanted) document.exitPointerLock();
    });
}
