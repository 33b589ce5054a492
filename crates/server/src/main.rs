//! `undelve-server`: the server command for the standard game.

fn main() -> std::process::ExitCode {
    undelve_server::main(undelve_core::standard::game())
}
