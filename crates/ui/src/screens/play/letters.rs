//! The letters of the pack.

use undelve_core::Stack;

use crate::input::Key;
use crate::menu::letters;

/// The letter of each kind of item, which it keeps for as long as it is carried.
#[derive(Clone, Debug, Default)]
pub struct Letters(Vec<(String, Key)>);

impl Letters {
    /// Gives letters to what is new in a pack, and frees those of what has gone.
    pub fn update(&mut self, stacks: &[Stack<'_>]) {
        let mut old = std::mem::take(&mut self.0);
        let mut claim = |stack: &Stack<'_>| {
            let place = old.iter().position(|it| it.0 == stack.item.look().name())?;
            Some(old.remove(place).1)
        };
        let kept: Vec<_> = stacks.iter().map(&mut claim).collect();
        let mut free = letters().filter(|it| !kept.contains(&Some(*it)));
        let keys = stacks.iter().zip(&kept).map_while(|(stack, key)| {
            Some((stack.item.look().name().into(), key.or_else(|| free.next())?))
        });
        self.0 = keys.collect();
    }

    /// The letter of a stack, by its place in the pack.
    pub fn of(&self, stack: usize) -> Option<Key> {
        self.0.get(stack).map(|it| it.1)
    }
}
