//! Mistakes in drawn maps.

use crate::drawn;

#[test]
fn each_mistake_is_named() {
    let lever = "kinds = ['lever-1']";
    for (map, legend, cause) in [
        ("@.\n.x", String::new(), "'x' in row 2, column 2 is not in the legend"),
        ("@L", "L.works = '.'".into(), "'L' is linked to something, but is no lever"),
        (
            "@L",
            format!("L = {{ {lever}, works = 'G' }}"),
            "'L' works 'G', which is not in the legend",
        ),
        (
            "@ab",
            format!("a = {{ {lever}, drags.b = [1, 1] }}\nb = {{ {lever}, drags.a = [1, 1] }}"),
            "'b' drags 'a', but may only drag levers whose symbols sort after its own",
        ),
        (&"@".repeat(25), String::new(), "there is no room for a map of 25 × 1"),
    ] {
        let why = drawn(map, &legend).unwrap_err().to_string();
        assert!(why.ends_with(cause), "{why}");
    }
}
