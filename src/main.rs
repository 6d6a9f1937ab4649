fn main() -> std::process::ExitCode {
    houserule::cli::main()
}
