//! Samples that share values, as those from a spreadsheet's table do.

use std::collections::BTreeMap;

use crate::frame::Places;
use crate::lesson::Lesson;
use crate::space::key;

/// The samples that have one value of one number.
pub(crate) struct Slice {
    pub input: usize,
    pub is_inside: bool,
    pub samples: Vec<usize>,
}

/// None for an input whose values mostly differ, or that has only two.
pub(crate) fn slices(places: &Places) -> Vec<Slice> {
    let of_input = |input: usize| {
        let mut groups: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for (sample, place) in places.along[input].iter().enumerate() {
            groups.entry(place.abs().to_bits()).or_default().push(sample);
        }
        let count = groups.len();
        let slice = move |(rank, samples)| Slice { input, is_inside: rank > 0 && rank + 1 < count, samples };
        (count > 2 && count * 2 <= places.count).then(|| groups.into_values().enumerate().map(slice))
    };
    (0..places.along.len()).filter(|input| !places.is_category[*input]).filter_map(of_input).flatten().collect()
}

/// The sets of samples that differ in one input alone, if most samples are in such a set.
pub(crate) fn lines(lesson: &Lesson, input: usize) -> Option<Vec<Vec<usize>>> {
    let mut groups: BTreeMap<Vec<u64>, Vec<usize>> = BTreeMap::new();
    for (sample, point) in lesson.points.iter().enumerate() {
        let mut others = key(point);
        others.remove(input);
        groups.entry(others).or_default().push(sample);
    }
    let lines: Vec<Vec<usize>> = groups.into_values().filter(|line| line.len() > 2).collect();
    (lines.len() > 1 && lines.iter().map(Vec::len).sum::<usize>() * 2 > lesson.points.len()).then_some(lines)
}
