//! The short form in which a [`Region`] is sent, as two are after every move.
//!
//! It is a list for each layer: the layer, and then each run's row, first column and last column as
//! differences from those of the run before.

use super::Region;

impl From<Region> for Vec<Vec<i32>> {
    fn from(Region(runs): Region) -> Self {
        let layer = |runs: &[[i32; 4]]| {
            let (mut numbers, mut before) = (vec![runs[0][0]], [0; 4]);
            for run in runs {
                numbers.extend((1..4).map(|i| run[i] - before[i]));
                before = *run;
            }
            numbers
        };
        runs.chunk_by(|a, b| a[0] == b[0]).map(layer).collect()
    }
}

impl TryFrom<Vec<Vec<i32>>> for Region {
    type Error = &'static str;

    fn try_from(layers: Vec<Vec<i32>>) -> Result<Self, Self::Error> {
        const BAD: &str = "these are not runs of squares";
        let mut runs = Vec::new();
        for numbers in &layers {
            let (z, steps) = numbers.split_first().filter(|it| it.1.len() % 3 == 0).ok_or(BAD)?;
            let mut run = [Some(*z).filter(|z| *z >= 0).ok_or(BAD)?, 0, 0, 0];
            for step in steps.chunks(3) {
                for (value, change) in run[1..].iter_mut().zip(step) {
                    let sum = u16::try_from(i64::from(*value) + i64::from(*change));
                    *value = sum.map_err(|_| BAD)?.into();
                }
                runs.push(run);
            }
        }
        Ok(Self(runs))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_written_as_differences() {
        let region = Region(vec![[0, 18, 43, 50], [0, 19, 42, 50], [1, 3, 4, 4]]);
        let written = vec![vec![0, 18, 43, 50, 1, -1, 0], vec![1, 3, 4, 4]];
        assert_eq!(Vec::from(region.clone()), written);
        assert_eq!(written.try_into(), Ok(region));
        for bad in [vec![], vec![0, 1], vec![0, -1, 0, 0], vec![0, i32::MAX, 0, 0]] {
            assert!(Region::try_from(vec![bad]).is_err());
        }
    }
}
