//! The heist in a terminal.

fn main() -> std::process::ExitCode {
    undelve_tui::main(heist::game())
}
