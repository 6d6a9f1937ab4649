fn main() {
    // The folder is built into the binary, and cargo cannot see that by itself.
    println!("cargo::rerun-if-changed=scenarios");
}
