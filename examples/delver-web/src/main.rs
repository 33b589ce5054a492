//! The delver in a browser: `cargo xtask web serve --package delver-web`.

fn main() {
    undelve_web::start(delver::game());
}
