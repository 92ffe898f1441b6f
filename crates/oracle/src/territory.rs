//! Whether a point lies among the samples. It may be in each input's range and yet far from them all, as a child of
//! 90 kg is, or a deposit above the price.

use crate::lesson::Lesson;
use crate::{Input, Point};

const MOST_STEPS: usize = 60;
const MOST_LEFT_OUT: usize = 100;
/// Of a range. A point this near to a hull is on it.
const HAIR: f64 = 0.005;

pub(crate) struct Territory {
    /// For each category, its input and a hull for each of its values. Without categories, one hull of everything.
    hulls: Vec<(Option<usize>, Vec<Hull>)>,
}

/// Of the numbers alone, each from 0 to 1.
struct Hull {
    corners: Vec<Vec<f64>>,
    /// The same by input, in which order the processor works on several at once.
    along: Vec<Vec<f64>>,
    /// How far outside a point may lie: about as far as any sample does from the hull of the others. With many
    /// inputs, nearly every new point lies outside.
    slack: f64,
}

fn shares(inputs: &[Input], point: &Point) -> Vec<f64> {
    let numbers = inputs.iter().zip(point).filter(|(input, _)| !input.domain.is_category());
    numbers.map(|(input, value)| input.domain.share_of(*value)).collect()
}

impl Territory {
    pub fn of(Lesson { inputs, points, .. }: &Lesson) -> Self {
        let hull = |holds: &dyn Fn(&Point) -> bool| {
            Hull::around(points.iter().filter(|point| holds(point)).map(|point| shares(inputs, point)).collect())
        };
        let of_category = |(index, input): (usize, &Input)| {
            let values = 0..=input.domain.ends().1 as u32;
            (Some(index), values.map(|value| hull(&|point| point[index] == f64::from(value))).collect())
        };
        let hulls: Vec<_> =
            inputs.iter().enumerate().filter(|(_, it)| it.domain.is_category()).map(of_category).collect();
        Self { hulls: if hulls.is_empty() { vec![(None, vec![hull(&|_| true)])] } else { hulls } }
    }

    /// The point is in each input's range. It is given this share of the usual slack.
    pub fn holds(&self, inputs: &[Input], point: &Point, share: f64) -> bool {
        let target = shares(inputs, point);
        self.hulls.iter().all(|(input, hulls)| {
            let hull = &hulls[input.map_or(0, |input| point[input] as usize)];
            let reach = (hull.slack * share).max(HAIR);
            hull.distance(&target, None, |least, most| least > reach || most <= reach) <= reach
        })
    }
}

/// Given an input and every corner's value of it, adds to each corner's sum.
type AddWorth<'call> = dyn Fn(usize, &[f64], &mut [f64]) + 'call;

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn minus(one: &[f64], other: &[f64]) -> Vec<f64> {
    one.iter().zip(other).map(|(one, other)| one - other).collect()
}

impl Hull {
    fn around(corners: Vec<Vec<f64>>) -> Self {
        let along = (0..corners.first().map_or(0, Vec::len)).map(|input| corners.iter().map(|it| it[input]).collect());
        let hull = Self { along: along.collect(), corners, slack: 0.0 };
        let samples = (0..hull.corners.len()).step_by(hull.corners.len() / MOST_LEFT_OUT + 1);
        let apart =
            |it: usize| hull.distance(&hull.corners[it], Some(it), |least, most| most - least < HAIR + most / 10.0);
        let mut distances: Vec<f64> = samples.map(apart).filter(|distance| distance.is_finite()).collect();
        distances.sort_by(|one, other| other.total_cmp(one));
        // The farthest may be a stray.
        Self { slack: distances.get(1).copied().unwrap_or(0.0), ..hull }
    }

    /// At least this far, by Gilbert's algorithm. It walks through the hull towards the target, and so closes in on
    /// the distance from both sides.
    fn distance(&self, target: &[f64], left_out: Option<usize>, is_enough: impl Fn(f64, f64) -> bool) -> f64 {
        let mut leads = vec![0.0; self.corners.len()];
        // The corner with the greatest sum over its inputs.
        let mut best = |worth: &AddWorth<'_>| {
            leads.fill(0.0);
            self.along.iter().enumerate().for_each(|(input, values)| worth(input, values, &mut leads));
            left_out.inspect(|corner| leads[*corner] = f64::NEG_INFINITY);
            let most =
                leads.iter().copied().fold(f64::NEG_INFINITY, |most, lead| if lead > most { lead } else { most });
            leads.iter().position(|lead| *lead == most && most.is_finite()).map(|corner| (most, &self.corners[corner]))
        };
        let nearest = best(&|input, values, sums| {
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum -= (value - target[input]).powi(2));
        });
        let Some(mut here) = nearest.map(|(_, corner)| corner.clone()) else { return f64::INFINITY };
        let mut least = 0.0_f64;
        for _ in 0..MOST_STEPS {
            let way = minus(target, &here);
            let foremost = best(&|input, values, sums| {
                sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * way[input]);
            });
            let Some((lead, foremost)) = foremost else { break };
            let most = dot(&way, &way).sqrt();
            least = least.max((dot(target, &way) - lead) / most.max(f64::MIN_POSITIVE));
            if is_enough(least, most) {
                break;
            }
            let stride = minus(foremost, &here);
            let part = (dot(&way, &stride) / dot(&stride, &stride).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            here.iter_mut().zip(stride).for_each(|(here, stride)| *here += part * stride);
        }
        least
    }
}
