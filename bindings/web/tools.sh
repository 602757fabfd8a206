# shellcheck shell=bash
# Builds what the page and its tests need. Each function does nothing when its work is already done.
# shellcheck source=tests/editors/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tests/editors/tools.sh"

web=$root/bindings/web
wasm_target=wasm32-unknown-unknown

# Sets DIMGRADE to the command line's absolute path, and builds it unless DIMGRADE names one already.
command_line_build() {
  if [[ -z ${DIMGRADE:-} ]]; then
    need cargo "build the command line; or set DIMGRADE to a built one"
    cargo build --locked --manifest-path "$root/Cargo.toml" --package dimgrade
    DIMGRADE=${CARGO_TARGET_DIR:-$root/target}/debug/dimgrade
  fi
  local found
  found=$(command -v "$DIMGRADE") || fail "DIMGRADE is $DIMGRADE, which is not a program"
  DIMGRADE=$(realpath "$found")
  export DIMGRADE
}

# Puts .tools/wasm-bindgen/bin/wasm-bindgen in place. Its version must equal the crate's.
wasm_bindgen_install() {
  local prefix=$tools/wasm-bindgen version
  version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"$/\1/p' "$web/Cargo.toml")
  [[ $("$prefix/bin/wasm-bindgen" --version 2>/dev/null) == "wasm-bindgen $version" ]] && return
  echo "Installing wasm-bindgen $version"
  # It runs for a second or two, so it is not worth optimising.
  CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --debug --force --root "$prefix" \
    --version "$version" --bin wasm-bindgen wasm-bindgen-cli || fail "cargo could not install wasm-bindgen $version"
}

# wasm_build CRATE: writes the module of `web` or `checker`, its loader and its types to bindings/web/pkg.
# Each is built alone, so that the quiz has none of what only the checker needs.
wasm_build() {
  need cargo "build the WebAssembly module"
  wasm_bindgen_install
  local path=$PATH
  if [[ ! -d $(rustc --print target-libdir --target $wasm_target) ]]; then
    command -v micromamba >/dev/null ||
      fail "Rust has no $wasm_target target; run \`rustup target add $wasm_target\`, or put micromamba on PATH"
    conda_install rust-wasm rust=1.96.0 "rust-std-$wasm_target=1.96.0"
    path=$tools/rust-wasm/bin:$PATH
  fi
  PATH=$path RUSTC_WRAPPER=$web/rustc-anywhere cargo build --locked --release --target $wasm_target \
    --manifest-path "$web/Cargo.toml" --package "dimgrade-$1" --target-dir "$web/target"
  "$tools/wasm-bindgen/bin/wasm-bindgen" --target web --omit-default-module-path \
    --remove-name-section --remove-producers-section \
    --out-dir "$web/pkg" "$web/target/$wasm_target/release/dimgrade_$1.wasm"
}

# typescript ARGUMENT...: Node, able to run TypeScript.
typescript() {
  "$web/node_modules/.bin/tsx" --tsconfig "$web/tsconfig.json" "$@"
}
