//! `undelve._native`. Its documentation is in `undelve/_native.pyi`.

// Each group of modules imports only from the groups above it.
mod cores;
mod error;
mod rules;

mod observation;
mod picture;

mod state;
mod view;

mod task;

/// The system's took a quarter of a short task's step.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::error::{ContentError, LogError, Rejected};
    #[pymodule_export]
    use crate::state::{State, step_all};
    #[pymodule_export]
    use crate::task::{Batch, Episode, Task, TextEpisode};
    #[pymodule_export]
    use crate::view::{Sighting, View};

    #[pymodule_export]
    const PLANES: [&str; 12] = crate::observation::PLANES;
    #[pymodule_export]
    const STATUS: [&str; 9] = crate::observation::STATUS;
}
