# shellcheck shell=bash
# Finds or installs what other targets need. `dev` sources it.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/surefoot
conda_rust=1.96.0

has_target() { [[ -d $(rustc --print target-libdir --target "$1") ]]; }

# Leaves on the PATH a Rust that can build WebAssembly: yours, or else conda-forge's.
need_wasm_target() {
    local target=wasm32-unknown-unknown
    has_target $target || rustup target add $target 2>/dev/null && return
    if [[ ! -x $cache/rust/bin/rustc ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "dev: Rust has no $target target. Run 'rustup target add $target', or install micromamba." >&2
            exit 1
        fi
        # Its dependencies are only a C compiler, and the system has one.
        micromamba create -qy --no-deps -p "$cache/rust" -c conda-forge \
            {rust,rust-std-"$(uname -m)"-unknown-linux-gnu,rust-std-$target}="$conda_rust"
    fi
    PATH=$cache/rust/bin:$PATH
}

# need_tool PROGRAM VERSION CARGO_INSTALL_ARGUMENTS...
need_tool() {
    PATH=$cache/tools/bin:$PATH
    [[ $("$1" --version 2>/dev/null) == *" $2" ]] ||
        cargo install --force --root "$cache/tools" --version "$2" "${@:3}"
}

# cargo_folder target|build: asked of cargo, since its configuration may put either anywhere.
cargo_folder() {
    cargo metadata --no-deps --format-version 1 | sed -E "s|.*\"$1_directory\":\"([^\"]*)\".*|\1|"
}

version_of() { cargo pkgid "$1" | sed -E 's/.*[#@]//'; }
