# shellcheck shell=bash
# Puts on the PATH a Rust that compiles to WebAssembly, and Node.js. It is read from within web/.
# What rustup cannot give comes from conda-forge, into the folder for build products.

wasm=wasm32-unknown-unknown
conda_rust=1.96

mkdir -p "${CARGO_TARGET_DIR:=target}"
CARGO_TARGET_DIR=$(cd "$CARGO_TARGET_DIR" && pwd)
export CARGO_TARGET_DIR

# from_conda COMMAND ADVICE PACKAGE...
from_conda() {
    local command=$1 advice=$2 prefix=$CARGO_TARGET_DIR/toolchains/$1
    shift 2
    if [ ! -x "$prefix/bin/$command" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "$advice, or install micromamba, with which this script can fetch it." >&2
            exit 1
        fi
        micromamba create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "$@"
    fi
    PATH=$prefix/bin:$PATH
}

if [ ! -d "$(rustc --print target-libdir --target $wasm 2>/dev/null)" ]; then
    [ ! -d "$CARGO_TARGET_DIR/toolchains/cargo" ] && rustup target add $wasm ||
        from_conda cargo "Add Rust's target $wasm" "rust=$conda_rust" "rust-std-$wasm=$conda_rust"
fi

if ! node --eval 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null; then
    from_conda node "Install Node.js 20 or later" nodejs
fi
