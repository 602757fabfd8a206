//! Gives the module the stack that the program has, on which the limits on nesting were set.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family.contains("wasm")) {
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
    }
}
