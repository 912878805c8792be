# shellcheck shell=bash
# Puts the game in dist/ for each platform. `dev` sources it, after tools.sh.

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
    touch executor/build.rs
    cargo build --locked -p executor
    local name
    name=surefoot-$(version_of executor)-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
    begin_folder "dist/$name" executor "$(rustc --print host-tuple)"
    strip -o "dist/$name/surefoot" "$(target_directory)/debug/executor"
    cp -R data "dist/$name/"
    tar -C dist -czf "dist/$name.tar.gz" "$name"
    echo "dev: made dist/$name/ and dist/$name.tar.gz"
}

ship_web() {
    local target=wasm32-unknown-unknown module=dist/web/pkg/executor_wasm_bg.wasm
    need_tool wasm-bindgen "$(version_of wasm-bindgen)" wasm-bindgen-cli
    need_wasm_target
    cargo build --locked --release --target $target -p executor-wasm
    begin_folder dist/web executor/web $target
    wasm-bindgen --target web --no-typescript --remove-name-section --out-dir dist/web/pkg \
        "$(target_directory)/$target/release/executor_wasm.wasm"
    gzip -9 --no-name --suffix .pack $module
    cp executor/web/*.{js,css} dist/web/
    cp --parents data/sprites/logo.png dist/web/
    sed 's/_bg\.wasm"/_bg.wasm.pack"/' executor/web/index.html >dist/web/index.html
    echo "dev: made dist/web/, $(du -sk --apparent-size dist/web | cut -f1) kB"
}

ship_windows() {
    local target=x86_64-pc-windows-gnu name
    name=surefoot-$(version_of executor)-windows-x86_64
    has_target $target || rustup target add $target
    cargo build --locked --release --target $target -p executor
    begin_folder "dist/$name" executor $target
    cp "$(target_directory)/$target/release/executor.exe" "dist/$name/surefoot.exe"
    cp -R data "dist/$name/"
    (cd dist && rm -f "$name.zip" && zip -qr9 "$name.zip" "$name")
    echo "dev: made dist/$name/ and dist/$name.zip"
}
