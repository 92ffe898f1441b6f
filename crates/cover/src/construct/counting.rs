//! Arrays that need no algebra, and are the smallest that there are.

use super::Rows;
use crate::layout::{cells, each_subset};

/// For one column more than the strength: every tuple of the others, with their sum. The sizes come largest first.
pub fn with_checksum(sizes: &[usize], strength: usize) -> Rows {
    let set: Vec<u16> = (0..strength as u16).collect();
    let row = |rank: usize| {
        let mut row: Vec<u16> = cells(sizes, &set, rank).map(|(_, value)| value).collect();
        row.reverse();
        row.push((row.iter().map(|&value| usize::from(value)).sum::<usize>() % sizes[strength]) as u16);
        row
    };
    (0..sizes[..strength].iter().product()).map(row).collect()
}

/// All pairs of two-valued columns (Katona; Kleitman and Spencer): under a row of zeros, each column has its ones in
/// another half of the rows.
pub fn binary_pairs(columns: usize) -> Rows {
    let mut rows = 4;
    loop {
        let mut halves = Vec::new();
        each_subset(&(1..rows).collect::<Vec<_>>(), rows.div_ceil(2), |half| halves.push(half.to_vec()));
        if halves.len() >= columns {
            return (0..rows)
                .map(|row| halves[..columns].iter().map(|half| half.contains(&row).into()).collect())
                .collect();
        }
        rows += 1;
    }
}
