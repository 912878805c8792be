# shellcheck shell=bash
# Puts the game in dist/ for each platform. `dev` sources it, after tools.sh.

page=executor/web features=()
# A project's game ships without its command line.
is_own_game || page=executor-wasm features=(--no-default-features --features "$game")

# begin_folder FOLDER PACKAGE_FOLDER TARGET: an empty folder but for the read-me and the notices.
begin_folder() {
    need_tool cargo-about 0.9.3 cargo-about --features cli
    rm -rf "$1"
    mkdir -p "$1"
    cp executor/ship/README.txt "$1/"
    cargo-about generate --fail --manifest-path "$2/Cargo.toml" --target "$3" \
        --config executor/ship/about.toml --output-file "$1/THIRD-PARTY-NOTICES.txt" executor/ship/notices.hbs
}

ship_desktop() {
    # Refreshes the copy of data/ that the executor carries.
    touch -c executor/build.rs
    cargo build --locked -p executor "${features[@]}"
    local name
    name=$game-$(version_of executor)-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
    begin_folder "dist/$name" executor "$(rustc --print host-tuple)"
    strip -o "dist/$name/$game" "$(cargo_folder target)/debug/executor"
    cp -R data "dist/$name/"
    tar -C dist -czf "dist/$name.tar.gz" "$name"
    echo "dev: made dist/$name/ and dist/$name.tar.gz"
}

ship_web() {
    local target=wasm32-unknown-unknown module=dist/web/pkg/executor_wasm_bg.wasm
    need_tool wasm-bindgen "$(version_of wasm-bindgen)" wasm-bindgen-cli
    need_wasm_target
    cargo build --locked --release --target $target -p executor-wasm
    begin_folder dist/web $page $target
    wasm-bindgen --target web --no-typescript --remove-name-section --out-dir dist/web/pkg \
        "$(cargo_folder target)/$target/release/executor_wasm.wasm"
    if command -v libdeflate-gzip >/dev/null; then
        libdeflate-gzip -12 -S .pack $module
    else
        gzip -9 --no-name --suffix .pack $module
    fi
    cp $page/*.{js,css} dist/web/
    ! is_own_game || cp --parents data/sprites/logo.png dist/web/
    sed 's/_bg\.wasm"/_bg.wasm.pack"/' $page/index.html >dist/web/index.html
    echo "dev: made dist/web/, $(du -sk --apparent-size dist/web | cut -f1) kB"
}

ship_windows() {
    local target=x86_64-pc-windows-gnu name
    name=$game-$(version_of executor)-windows-x86_64
    has_target $target || rustup target add $target
    cargo build --locked --release --target $target -p executor "${features[@]}"
    begin_folder "dist/$name" executor $target
    cp "$(cargo_folder target)/$target/release/executor.exe" "dist/$name/$game.exe"
    cp -R data "dist/$name/"
    (cd dist && rm -f "$name.zip" && zip -qr9 "$name.zip" "$name")
    echo "dev: made dist/$name/ and dist/$name.zip"
}
