//! The `undelve-replay` command.

fn main() -> std::process::ExitCode {
    undelve_replay::main(undelve_core::standard::game())
}
