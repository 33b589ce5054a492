//! Searching a short list of numbers.

/// The place of the first that is wanted. It tests eight at a time with no branch between them,
/// which compilers do in parallel.
#[inline]
pub(crate) fn first<T: Copy>(list: &[T], wanted: impl Fn(T) -> bool) -> Option<usize> {
    let misses = |run: &&[T; 8]| !run.iter().fold(false, |any, it| any | wanted(*it));
    let skipped = 8 * list.as_chunks().0.iter().take_while(misses).count();
    Some(skipped + list[skipped..].iter().position(|it| wanted(*it))?)
}
