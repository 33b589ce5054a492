//! Power-ups, whose strength is rolled when they are first picked up and counts when they are used.

use serde::{Deserialize, Serialize};
use undelve_core::content::{Consequence, Effects, Part};
use undelve_core::{Context, Effect, Fault, Forecaster, Memory, Name, Target, ThingId};

/// The three grades that an item comes in, weakest first.
#[derive(Debug, Deserialize)]
pub(super) struct Grades {
    names: [Name; 3],
    weights: [u32; 3],
}

impl Part for Grades {
    const NAME: &'static str = "grades";

    fn notes(&self) -> Vec<(&'static str, String)> {
        vec![("grades", self.names.each_ref().map(Name::as_str).join(", "))]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Grade {
    Low,
    #[default]
    Middle,
    High,
}

impl Memory for Grade {
    const NAME: &'static str = "grade";
}

/// Grades an item that comes in grades and has none yet. Its name says which, so like grades stack.
pub(in super::super) fn roll(cx: &mut Context<'_>, item: ThingId) -> Result<(), Fault> {
    let Some(grades) = cx.part::<Grades>(item) else { return Ok(()) };
    if cx.thing(item)?.memory::<Grade>().is_some() {
        return Ok(());
    }
    let all = [Grade::Low, Grade::Middle, Grade::High];
    let grade = cx.dice().pick_weighted(&all, |it| grades.weights[*it as usize]);
    let grade = grade.copied().unwrap_or_default();
    let look = cx.thing(item)?.look();
    let look = look.named(&format!("{} {}", grades.names[grade as usize], look.name()));
    cx.edit(item)?.remember(grade).set_look(look);
    Ok(())
}

/// Applies the effects for the grade of the item that it comes from; the middle ones if it has none.
#[derive(Deserialize)]
pub(super) struct Graded {
    grades: [Effects; 3],
}

impl Effect for Graded {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let grade = target.with.and_then(|item| cx.world().thing(item)?.memory::<Grade>().copied());
        cx.apply(self.grades[grade.unwrap_or_default() as usize], target)
    }

    fn forecast(&self, forecaster: &Forecaster<'_>) -> Vec<Consequence> {
        self.grades.iter().flat_map(|it| forecaster.of(*it)).collect()
    }
}
