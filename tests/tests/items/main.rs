//! Items.
#[test]
fn loads() {
    undelve_core::GameState::new(&undelve_core::standard::ruleset(), undelve_core::Setup::seed(1))
        .unwrap();
}
