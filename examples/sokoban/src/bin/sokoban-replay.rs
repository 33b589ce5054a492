//! The replay command, for sokoban's logs.

fn main() -> std::process::ExitCode {
    undelve_replay::main(sokoban::first_game())
}
