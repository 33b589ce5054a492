//! What the terminal can show, as its environment says.

use undelve_display::{Colours, Theme};

/// Terminals whose name alone says that they have 24 bits, since SSH does not pass on `COLORTERM`.
const TRUE: [&str; 8] =
    ["alacritty", "kitty", "foot", "ghostty", "wezterm", "contour", "rio", "direct"];
/// Those that may have only sixteen. Any other is new enough for 256.
const BASIC: [&str; 9] =
    ["", "xterm", "linux", "screen", "tmux", "rxvt", "ansi", "cygwin", "putty"];

/// What this process's terminal can show.
pub fn detect() -> Theme {
    from_environment(|name| std::env::var(name).unwrap_or_default())
}

/// Whether it cannot even move its cursor.
pub fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|it| it == "dumb")
}

fn from_environment(var: impl Fn(&str) -> String) -> Theme {
    let term = var("TERM");
    let family = term.split(['-', '.']).next().unwrap_or_default();
    let colours = match var("COLORTERM").as_str() {
        _ if !var("NO_COLOR").is_empty() => Colours::None,
        "truecolor" | "24bit" => Colours::True,
        _ if term.split('-').any(|it| TRUE.contains(&it)) => Colours::True,
        _ if !var("WT_SESSION").is_empty() => Colours::True,
        _ if term.contains("256") || cfg!(windows) => Colours::Palette,
        _ if family.starts_with("vt") && family != "vte" => Colours::None,
        _ if BASIC.contains(&family) => Colours::Basic,
        _ => Colours::Palette,
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].map(&var).into_iter().find(|it| !it.is_empty());
    // No locale is the C locale, except on Windows, whose console has Unicode and no such variable.
    let unicode = locale.map_or(cfg!(windows), |it| it.to_lowercase().contains("utf"));
    Theme { colours, ascii: !unicode }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(environment: &[(&str, &str)]) -> Theme {
        from_environment(|name| {
            environment.iter().find(|it| it.0 == name).map_or("", |it| it.1).into()
        })
    }

    #[test]
    fn the_environment_says_what_the_terminal_has() {
        assert_eq!(detect(&[("COLORTERM", "truecolor")]).colours, Colours::True);
        assert_eq!(detect(&[("TERM", "xterm-256color")]).colours, Colours::Palette);
        assert_eq!(detect(&[("COLORTERM", "24bit"), ("NO_COLOR", "1")]).colours, Colours::None);
        assert_eq!(detect(&[("COLORTERM", "24bit"), ("NO_COLOR", "")]).colours, Colours::True);
        assert!(detect(&[("LC_ALL", "C"), ("LANG", "en_GB.UTF-8")]).ascii);
        assert!(!detect(&[("LANG", "en_GB.utf8")]).ascii);
        assert_eq!(detect(&[]).ascii, !cfg!(windows));
    }

    #[test]
    fn a_terminal_is_known_by_its_name_alone() {
        for term in
            ["alacritty", "xterm-kitty", "foot", "foot-extra", "xterm-ghostty", "xterm-direct"]
        {
            assert_eq!(detect(&[("TERM", term)]).colours, Colours::True, "{term}");
        }
        assert_eq!(detect(&[("TERM", "mintty")]).colours, Colours::Palette);
    }
}
