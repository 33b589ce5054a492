//! Verifies, searches and exports the heist's logs.

fn main() -> std::process::ExitCode {
    undelve_replay::main(heist::game())
}
