//! The limit on calls into behaviours, which is what makes every step end.

/// The calls that one deed may set off.
const DEED: u32 = 10_000;
/// The same, for everyone's deeds in one step.
const STEP: u32 = 2_000_000;
/// How deep those calls may nest, which bounds the stack.
const MOST_DEPTH: u32 = 24;

#[derive(Default)]
pub(crate) struct Fuel {
    spent: u32,
    spent_before_deed: u32,
    depth: u32,
}

impl Fuel {
    pub fn begin_deed(&mut self) {
        self.spent_before_deed = self.spent;
    }

    /// Pays for a call, if that can be done. One that nests too deep uses up the deed's fuel.
    #[inline]
    pub fn enter(&mut self) -> bool {
        if self.depth >= MOST_DEPTH {
            self.spent = self.spent.max(self.spent_before_deed + DEED);
        }
        let paid = !self.is_out_for_deed();
        if paid {
            (self.spent, self.depth) = (self.spent + 1, self.depth + 1);
        }
        paid
    }

    /// Pays for calls that need not be made, unless the step would run out among them.
    #[inline]
    pub fn skip(&mut self, calls: u32) -> bool {
        let paid = calls < DEED && self.spent + calls < STEP;
        self.spent += if paid { calls } else { 0 };
        paid
    }

    #[inline]
    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    #[inline]
    pub fn is_out_for_deed(&self) -> bool {
        self.spent - self.spent_before_deed >= DEED || self.is_out_for_step()
    }

    #[inline]
    pub fn is_out_for_step(&self) -> bool {
        self.spent >= STEP
    }
}
