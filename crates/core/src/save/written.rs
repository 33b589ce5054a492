//! The canonical text that shared values were last written as.

use std::ops::Range;

use crate::data::Canonical;

/// It holds on to each value, so one that is the same by address cannot have changed.
#[derive(Clone)]
pub(super) struct Written<T> {
    values: Vec<(T, Range<usize>)>,
    text: Vec<u8>,
}

impl<T> Default for Written<T> {
    fn default() -> Self {
        Self { values: Vec::new(), text: Vec::new() }
    }
}

impl<T> Written<T> {
    /// In the order that they were written.
    pub fn values(&self) -> impl Iterator<Item = (&T, &[u8])> {
        self.values.iter().map(|(value, span)| (value, &self.text[span.clone()]))
    }

    /// Writes a value as `known` has it, or else afresh, and keeps that.
    pub fn write(&mut self, out: &Canonical, value: T, known: Option<&[u8]>, write: impl FnOnce()) {
        let start = self.text.len();
        out.copying_to(&mut self.text, || known.map_or_else(write, |text| out.verbatim(text)));
        self.values.push((value, start..self.text.len()));
    }
}
