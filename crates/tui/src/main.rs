//! The `undelve` command.

fn main() -> std::process::ExitCode {
    undelve_tui::main(undelve_core::standard::game())
}
