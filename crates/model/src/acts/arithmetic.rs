//! A term is held as its possible results, each with the condition for it. So a sum grows with its range of
//! results, and not with the product of its parameters' sizes.

use std::collections::BTreeMap;

use crate::GateId;
use crate::logic::{Complaint, Logic, check_pairs};
use crate::relation::Relation;

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// `None` if either has no result.
type Operands = Option<(i64, i64)>;

/// After a division by zero a term has no result, and then no comparison with it holds.
pub enum Term {
    /// A result for each value of one parameter, or just one for a constant. It needs no gates yet.
    Table(Option<usize>, Vec<Option<i64>>),
    Cases(Vec<(i64, GateId)>),
}

impl Operation {
    fn apply(self, left: i64, right: i64) -> Result<Option<i64>, Complaint> {
        let result = match self {
            Self::Divide | Self::Remainder if right == 0 => return Ok(None),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => Some(left.wrapping_rem(right)),
        };
        result.map(Some).ok_or_else(|| {
            (format!("with {left} and {right}, the result is too large for 64 bits"), "scale the values down")
        })
    }
}

impl Term {
    pub fn constant(number: i64) -> Self {
        Self::Table(None, vec![Some(number)])
    }

    pub fn combine(self, operation: Operation, other: Self, logic: &mut Logic) -> Result<Self, Complaint> {
        if let Some((parameter, pairs)) = self.side_by_side(&other) {
            let results = pairs.map(|pair| pair.map_or(Ok(None), |(left, right)| operation.apply(left, right)));
            return Ok(Self::Table(parameter, results.collect::<Result<_, _>>()?));
        }
        check_pairs(self.count(), other.count())?;
        let (lefts, rights) = (self.cases(logic)?, other.cases(logic)?);
        let mut ways: BTreeMap<i64, Vec<GateId>> = BTreeMap::new();
        for (left, if_left) in lefts {
            for &(right, if_right) in &rights {
                if let Some(result) = operation.apply(left, right)? {
                    ways.entry(result).or_default().push(logic.all(&[if_left, if_right]));
                }
                logic.check_size()?;
            }
        }
        Ok(Self::Cases(ways.into_iter().map(|(result, ways)| (result, logic.any(&ways))).collect()))
    }

    pub fn compare(self, relation: Relation, other: Self, logic: &mut Logic) -> Result<GateId, Complaint> {
        let holds = |left: i64, right: i64| relation.holds(Some(left.cmp(&right)));
        if let Some((parameter, pairs)) = self.side_by_side(&other) {
            let truths = pairs.map(|pair| pair.is_some_and(|(left, right)| holds(left, right)));
            return Ok(gate(parameter, truths.collect(), logic));
        }
        check_pairs(self.count(), other.count())?;
        let is_swapped = other.count() < self.count();
        let (few, many) = if is_swapped { (other, self) } else { (self, other) };
        let mut ways = Vec::new();
        for (one, if_one) in few.cases(logic)? {
            let rest = many.select(|other| if is_swapped { holds(other, one) } else { holds(one, other) }, logic);
            ways.push(logic.all(&[if_one, rest]));
            logic.check_size()?;
        }
        Ok(logic.any(&ways))
    }

    /// The results of both for each value, if no more than one parameter is involved.
    fn side_by_side(&self, other: &Self) -> Option<(Option<usize>, impl Iterator<Item = Operands>)> {
        let (Self::Table(one, lefts), Self::Table(other, rights)) = (self, other) else { return None };
        let pairs = lefts.iter().cycle().zip(rights.iter().cycle()).take(lefts.len().max(rights.len()));
        let is_shared = one == other || one.is_none() || other.is_none();
        is_shared.then(|| (one.or(*other), pairs.map(|(left, right)| left.zip(*right))))
    }

    fn count(&self) -> usize {
        match self {
            Self::Table(..) => self.results().len(),
            Self::Cases(cases) => cases.len(),
        }
    }

    fn results(&self) -> Vec<i64> {
        let mut results: Vec<i64> = match self {
            Self::Table(_, results) => results.iter().flatten().copied().collect(),
            Self::Cases(cases) => cases.iter().map(|(result, _)| *result).collect(),
        };
        results.sort_unstable();
        results.dedup();
        results
    }

    fn cases(self, logic: &mut Logic) -> Result<Vec<(i64, GateId)>, Complaint> {
        if let Self::Cases(cases) = self {
            return Ok(cases);
        }
        let case = |result| logic.check_size().map(|()| (result, self.select(|it| it == result, logic)));
        self.results().into_iter().map(case).collect()
    }

    fn select(&self, is_wanted: impl Fn(i64) -> bool, logic: &mut Logic) -> GateId {
        match self {
            Self::Table(parameter, results) => {
                gate(*parameter, results.iter().map(|result| result.is_some_and(&is_wanted)).collect(), logic)
            }
            Self::Cases(cases) => {
                let wanted = cases.iter().filter(|(result, _)| is_wanted(*result)).map(|(_, gate)| *gate);
                logic.any(&wanted.collect::<Vec<_>>())
            }
        }
    }
}

fn gate(parameter: Option<usize>, truths: Vec<bool>, logic: &mut Logic) -> GateId {
    match parameter {
        Some(parameter) => logic.one_of(parameter, truths),
        None => logic.constant(truths.contains(&true)),
    }
}
