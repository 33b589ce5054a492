//! The standard game, as `cargo xtask web` builds it.

fn main() {
    undelve_web::start(undelve_core::standard::game());
}
