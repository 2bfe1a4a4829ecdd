fn main() -> std::process::ExitCode {
    msxkit::cli::run(std::env::args_os())
}
