//! Hosts a heist for several thieves.

fn main() -> std::process::ExitCode {
    undelve_server::main(heist::game())
}
