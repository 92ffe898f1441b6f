//! Arrays from linear algebra. Each column is a vector, and a block has a row for every vector: its products with them.
//!
//! A block covers each set of columns whose vectors are independent, so a few blocks can cover every set.

use super::Rows;
use super::field::{Field, Vector};

/// For each block, a vector for each column.
pub type Family = Vec<Vec<Vector>>;

/// The rows that blocks share, which are the constant ones, are there once.
pub fn rows(field: &Field, strength: usize, family: &Family) -> Rows {
    let row = |block: &[Vector], number| block.iter().map(|it| field.dot(it, &field.vector(number)).into()).collect();
    let numbers = 0..field.order.pow(strength as u32);
    let mut rows: Rows =
        family.iter().flat_map(|block| numbers.clone().map(move |number| row(block, number))).collect();
    rows.sort_unstable();
    rows.dedup();
    rows
}

/// Bush's orthogonal array: one block, with a column for each element and one or two more.
pub fn orthogonal(field: &Field, strength: usize) -> Family {
    let powers = |element: usize| {
        let mut vector = unit(0);
        (1..strength).for_each(|place| vector[place] = field.multiply(vector[place - 1], element as u8));
        vector
    };
    let mut block: Vec<Vector> = (0..field.order).map(powers).chain([unit(strength - 1)]).collect();
    block.extend((strength == 3 && field.order.is_multiple_of(2)).then(|| unit(1)));
    vec![block]
}

/// Two blocks of strength 3 for every point of the projective plane, in opposite orders of a Singer cycle. No three
/// points lie on a line in both (Raaphorst, Moura and Stevens).
pub fn opposite_cycles(field: &Field) -> Option<Family> {
    let points = field.order.pow(2) + field.order + 1;
    let cycle =
        (1..field.order.pow(3)).map(|number| field.vector(number)).filter(|it| it[0] != 0).find_map(|remainder| {
            let times_x = |point: &Vector| {
                let shifted = [0, point[0], point[1], 0, 0, 0];
                Some(std::array::from_fn(|place| field.add(shifted[place], field.multiply(point[2], remainder[place]))))
            };
            let cycle: Vec<Vector> = std::iter::successors(Some(unit(0)), times_x).take(points).collect();
            cycle[1..].iter().all(|point| point[1..3] != [0, 0]).then_some(cycle)
        })?;
    Some(vec![cycle.iter().rev().copied().collect(), cycle])
}

fn unit(place: usize) -> Vector {
    std::array::from_fn(|other| u8::from(other == place))
}

/// A vector at right angles to these, of which there is one fewer than they have elements, if they are independent.
pub fn normal(field: &Field, vectors: &mut [Vector]) -> Option<Vector> {
    let (mut pivots, mut is_pivot) = (Vector::default(), [false; size_of::<Vector>()]);
    for row in 0..vectors.len() {
        let pivot = vectors[row].iter().position(|&element| element != 0)?;
        let scale = field.inverse(vectors[row][pivot]);
        let scaled = vectors[row].map(|element| field.multiply(element, scale));
        for other in vectors.iter_mut() {
            let factor = field.negative(other[pivot]);
            other
                .iter_mut()
                .zip(scaled)
                .for_each(|(element, term)| *element = field.add(*element, field.multiply(factor, term)));
        }
        (vectors[row], pivots[row], is_pivot[pivot]) = (scaled, pivot as u8, true);
    }
    let free = is_pivot.iter().position(|is_pivot| !is_pivot)?;
    let mut normal = unit(free);
    vectors.iter().zip(pivots).for_each(|(vector, pivot)| normal[usize::from(pivot)] = field.negative(vector[free]));
    Some(normal)
}
