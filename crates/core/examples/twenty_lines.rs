//! The whole game in twenty lines: type actions such as `e`, `down` or `recall 5`.

use undelve_core::{GameState, HeroId, Setup, standard, try_step};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut state = GameState::new(&standard::ruleset(), Setup::seed(42))?;
    let mut lines = std::io::stdin().lines();
    while let Some(view) = state.view(HeroId::FIRST).filter(|_| !state.is_over()) {
        let here = view.position();
        (here.y - 8..=here.y + 8).for_each(|y| println!("{}", view.row(y, here.z)));
        view.notices().iter().for_each(|notice| print!("{} ", notice.text()));
        println!("[turn {}, health {}]", view.turn(), view.me().health());
        let Some(line) = lines.next().transpose()? else { break };
        match line.parse().map(|action| try_step(&state, action)) {
            Ok(Ok(next)) => state = next,
            Ok(Err(rejection)) => println!("{rejection}"),
            Err(typo) => println!("{typo}"),
        }
    }
    Ok(())
}
