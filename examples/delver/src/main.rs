//! The `delver` command.

fn main() -> std::process::ExitCode {
    undelve_tui::main(delver::game())
}
