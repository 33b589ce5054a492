//! The `undelve` command.

fn main() -> std::process::ExitCode {
    undelve_tui::cli::main()
}
