// Fetches the game's module, whatever the host does to it on the way.

/** A download that brings nothing for this many milliseconds has failed. */
const PATIENCE = 30_000;
const GZIP_START = 0x1f;

/**
 * Rejects if the work takes longer than a live connection would.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
export function inTime(work) {
    return new Promise((resolve, reject) => {
        const timer = setTimeout(() => reject(new Error("The server has stopped sending.")), PATIENCE);
        work.then(resolve, reject).finally(() => clearTimeout(timer));
    });
}

/**
 * A shipped module is gzipped, so that it is small on a host that compresses nothing. Some hosts have
 * the browser unzip it, so its first byte says whether that is still to do.
 * @param {string} path
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Response>} The module, as it arrives.
 */
export async function download(path, onProgress) {
    const response = await inTime(fetch(path));
    if (!response.ok || !response.body) throw new Error(`${path} could not be fetched (${response.status}).`);
    // An encoded file's length is not that of the bytes that are read here.
    const total = response.headers.has("Content-Encoding") ? NaN : Number(response.headers.get("Content-Length"));
    const reader = response.body.getReader();
    let [fetched, next] = [0, await inTime(reader.read())];
    const isZipped = next.value?.[0] === GZIP_START;
    const bytes = new ReadableStream({
        async pull(stream) {
            if (next.done) return stream.close();
            onProgress((fetched += next.value.length) / total);
            stream.enqueue(next.value);
            next = await inTime(reader.read());
        },
    });
    const module = isZipped ? bytes.pipeThrough(new DecompressionStream("gzip")) : bytes;
    return new Response(module, { headers: { "Content-Type": "application/wasm" } });
}
