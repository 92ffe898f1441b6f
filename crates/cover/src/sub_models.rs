//! PICT's sub-models: each gets a suite of its own, whose rows are then combined like the values of one parameter.
//!
//! That keeps the number of, say, hardware configurations small. Constraints across sub-models can leave feasible
//! tuples that no combination of those rows holds, so the result is only a start, which the first pass completes.

use deviate_model::{Model, Row};

use crate::Refusal;
use crate::budget::Budget;
use crate::demand::Demand;
use crate::parts::Part;
use crate::problem::{FREE, Member, Problem};
use crate::solve::{Job, Solution};

/// The given rows, and then those that combine the sub-models. `flat` is the problem that they are a start for.
pub fn combine(
    model: &Model,
    demand: &Demand,
    flat: &Problem,
    mut given: Vec<Row>,
    job: &Job,
    mut budget: Budget,
) -> Result<Vec<Row>, Refusal> {
    let solve = |problem: &Problem, given: &[Row], budget: Budget| -> Result<Vec<Row>, Refusal> {
        let mut solution = Solution::first(problem, given.iter().map(|row| problem.encode(row)).collect(), job)?;
        solution.improve(problem, job, budget);
        Ok(solution.rows.iter().map(|row| problem.decode(row)).collect())
    };
    if !given.is_empty() && solve(flat, &given, Budget::Nothing)?.len() == given.len() {
        return Ok(given);
    }
    let singles = Part { negative: None }.members(model);
    let (mut members, mut sub_models_left) = (Vec::new(), demand.sub_models().count());
    for sub_model in demand.sub_models() {
        let problem = Problem::new(model, singles.clone(), &sub_model, job.seed, job.watcher);
        let rows =
            solve(&problem.ok_or(Refusal::Interrupted)?, &given, budget.take(1.0 / (sub_models_left + 1) as f64))?;
        sub_models_left -= 1;
        for (partial, whole) in given.iter_mut().zip(&rows) {
            sub_model.members.iter().for_each(|&parameter| partial[parameter] = whole[parameter]);
        }
        let mut choices: Vec<Vec<u16>> =
            rows.iter().map(|row| sub_model.members.iter().map(|&it| row[it]).collect()).collect();
        choices.sort_unstable();
        choices.dedup();
        members.push(Member { parameters: sub_model.members, choices });
    }
    let is_alone = |single: &Member| !members.iter().any(|member| member.parameters.contains(&single.parameters[0]));
    let alone: Vec<Member> = singles.into_iter().filter(is_alone).collect();
    members.extend(alone);

    let outer = Demand::plain((0..members.len()).collect(), demand.strength);
    outer.check_size(|member| members[member].choices.len())?;
    if members.iter().any(|member| member.choices.len() >= usize::from(FREE)) {
        return Ok(given);
    }
    Problem::new(model, members, &outer, job.seed, job.watcher)
        .map_or(Ok(given.clone()), |it| solve(&it, &given, budget))
}
