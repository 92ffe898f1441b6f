//! Which sets of parameters a suite must combine, and whether that is more than memory holds.

use std::collections::BTreeSet;

use deviate_model::{Group, GroupKind, Model};

use crate::layout::each_subset;
use crate::{Excess, Refusal};

const MOST_TUPLES: f64 = 4e9;
const MOST_SETS: f64 = 3e7;
const MOST_ROWS: f64 = 5e6;
const MOST_CELLS: f64 = 2e8;

/// Its members are a model's parameters, or sub-models that stand for theirs.
#[derive(Clone)]
pub struct Demand {
    pub members: Vec<usize>,
    pub strength: usize,
    /// Members with a strength of their own, which is never more than their count.
    groups: Vec<(GroupKind, Vec<usize>, usize)>,
    /// If there is one, only the sets that hold this member count, and they are listed without it.
    pivot: Option<usize>,
}

impl Demand {
    pub fn plain(members: Vec<usize>, strength: usize) -> Self {
        Self { strength: strength.min(members.len()), members, groups: Vec::new(), pivot: None }
    }

    pub fn of(model: &Model, strength: usize) -> Self {
        let own = |group: &Group| group.strength.unwrap_or(strength).clamp(1, group.parameters.len());
        let groups = model.groups.iter().map(|group| (group.kind, group.parameters.clone(), own(group))).collect();
        Self { groups, ..Self::plain((0..model.parameters.len()).collect(), strength.max(1)) }
    }

    pub fn around(&self, pivot: usize) -> Self {
        Self { pivot: Some(pivot), ..self.clone() }
    }

    pub fn combines(&self, member: usize) -> bool {
        self.pivot != Some(member) && self.members.binary_search(&member).is_ok()
    }

    pub fn sub_models(&self) -> impl Iterator<Item = Self> {
        let sub_models = self.groups.iter().filter(|(kind, ..)| *kind == GroupKind::SubModel);
        sub_models.map(|(_, members, strength)| Self::plain(members.clone(), *strength))
    }

    /// The size of its sets, if they are simply all those of that size.
    pub fn uniform_strength(&self) -> Option<usize> {
        self.groups.is_empty().then(|| self.strength - usize::from(self.pivot.is_some()))
    }

    pub fn each_set(&self, visit: &mut dyn FnMut(&[usize])) {
        let mut of_groups = BTreeSet::new();
        for (_, members, strength) in &self.groups {
            self.each_subset(members, *strength, |set| _ = of_groups.insert(set.to_vec()));
        }
        of_groups.iter().for_each(|set| visit(set));
        if self.groups.is_empty() {
            return self.each_subset(&self.members, self.strength, visit);
        }
        self.each_subset(&self.members, self.strength, |set| {
            if !of_groups.contains(set) && self.crosses_sub_models(set, None) {
                visit(set);
            }
        });
        // Where sub-models of low strength leave no room for a set of full strength, smaller ones stand in.
        for size in (1..self.strength).filter(|_| self.sub_models().next().is_some()) {
            self.each_subset(&self.members, size, |set| {
                let outside = |member: &&usize| !set.contains(member) && Some(**member) != self.pivot;
                let can_grow = || self.members.iter().filter(outside).any(|&it| self.crosses_sub_models(set, Some(it)));
                if !of_groups.contains(set) && self.crosses_sub_models(set, None) && !can_grow() {
                    visit(set);
                }
            });
        }
    }

    /// Whether no sub-model has more members in the set than its own strength combines.
    fn crosses_sub_models(&self, set: &[usize], extra: Option<usize>) -> bool {
        self.groups.iter().filter(|(kind, ..)| *kind == GroupKind::SubModel).all(|(_, members, strength)| {
            let whole = set.iter().chain(&self.pivot).chain(&extra);
            whole.filter(|member| members.binary_search(member).is_ok()).count() <= *strength
        })
    }

    fn each_subset(&self, members: &[usize], size: usize, visit: impl FnMut(&[usize])) {
        let Some(pivot) = self.pivot else { return each_subset(members, size, visit) };
        let others: Vec<usize> = members.iter().copied().filter(|&member| member != pivot).collect();
        if others.len() < members.len() {
            each_subset(&others, size - 1, visit);
        }
    }

    /// Counts without listing, so that a model of any size is refused at once.
    pub fn check_size(&self, size_of: impl Fn(usize) -> usize) -> Result<(), Refusal> {
        let (tuples, Some(excess)) = self.size(self.strength, &size_of) else { return Ok(()) };
        let fitting_strength = (1..self.strength.min(7)).rfind(|&lower| self.size(lower, &size_of).1.is_none());
        Err(Refusal::TooLarge { strength: self.strength, tuples, excess, fitting_strength })
    }

    fn size(&self, strength: usize, size_of: impl Fn(usize) -> usize) -> (f64, Option<Excess>) {
        let (mut tuples, mut sets, mut rows) = (0.0, 0.0, 0.0_f64);
        let groups = self.groups.iter().map(|(_, members, strength)| (members, *strength));
        for (members, strength) in groups.chain([(&self.members, strength)]) {
            let mut sizes: Vec<f64> = members.iter().map(|&member| size_of(member) as f64).collect();
            sizes.sort_by(|one, other| other.total_cmp(one));
            tuples += sum_of_products(&sizes, strength);
            sets += sum_of_products(&vec![1.0; sizes.len()], strength);
            rows = rows.max(sizes[..strength].iter().product());
        }
        let most_rows = MOST_ROWS.min((MOST_CELLS / self.members.len() as f64).floor());
        let excess = [
            (tuples > MOST_TUPLES, Excess::Tuples { most: MOST_TUPLES }),
            (sets > MOST_SETS, Excess::ParameterSets { count: sets, most: MOST_SETS }),
            (rows > most_rows, Excess::Rows { count: rows, most: most_rows }),
        ];
        (tuples, excess.into_iter().find_map(|(is_past, excess)| is_past.then_some(excess)))
    }
}

/// Over every way to choose `count` of the numbers.
fn sum_of_products(numbers: &[f64], count: usize) -> f64 {
    let mut sums = vec![0.0; count + 1];
    sums[0] = 1.0;
    for number in numbers {
        (1..=count).rev().for_each(|chosen| sums[chosen] += sums[chosen - 1] * number);
    }
    sums[count]
}
