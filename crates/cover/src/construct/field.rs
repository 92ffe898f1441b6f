//! Arithmetic in a finite field, by tables.

/// Its elements are `0..order`, each read as a polynomial whose coefficients are its digits in the prime's base.
pub struct Field {
    pub order: usize,
    sums: Vec<u8>,
    products: Vec<u8>,
    negatives: Vec<u8>,
    inverses: Vec<u8>,
}

impl Field {
    /// The smallest with at least this many elements, up to 256.
    pub fn at_least(order: usize) -> Option<Self> {
        (order.max(2)..=256).find_map(Self::new)
    }

    fn new(order: usize) -> Option<Self> {
        let prime = (2..=order).find(|&divisor| order.is_multiple_of(divisor))?;
        let degree = order.ilog(prime);
        (prime.pow(degree) == order).then_some(())?;
        let digitwise = |one: usize, other: usize, factor: usize| -> usize {
            let places = (0..degree).map(|place| prime.pow(place));
            places.map(|place| (one / place + other / place * factor) % prime * place).sum()
        };
        // Each remainder defines the highest power of x. With the right one, x's powers are all elements but 0.
        let powers = (1..order).find_map(|remainder| {
            let times_x =
                |&element: &usize| Some(digitwise(element * prime % order, remainder, element * prime / order));
            let powers: Vec<usize> = std::iter::successors(Some(1), times_x).take(order).collect();
            (powers.iter().skip(1).position(|&power| power == 1) == Some(order - 2)).then_some(powers)
        })?;
        let mut logarithms = vec![0; order];
        (0..order - 1).for_each(|exponent| logarithms[powers[exponent]] = exponent);
        let table = |entry: &dyn Fn(usize, usize) -> usize| {
            (0..order * order).map(|pair| entry(pair / order, pair % order) as u8).collect()
        };
        let product = |one: usize, other: usize| powers[(logarithms[one] + logarithms[other]) % (order - 1)];
        Some(Self {
            order,
            sums: table(&|one, other| digitwise(one, other, 1)),
            products: table(&|one, other| if one * other == 0 { 0 } else { product(one, other) }),
            negatives: (0..order).map(|element| digitwise(0, element, prime - 1) as u8).collect(),
            inverses: (0..order).map(|element| powers[order - 1 - logarithms[element]] as u8).collect(),
        })
    }

    pub fn add(&self, one: u8, other: u8) -> u8 {
        self.sums[usize::from(one) * self.order + usize::from(other)]
    }

    pub fn multiply(&self, one: u8, other: u8) -> u8 {
        self.products[usize::from(one) * self.order + usize::from(other)]
    }

    pub fn negative(&self, element: u8) -> u8 {
        self.negatives[usize::from(element)]
    }

    pub fn inverse(&self, element: u8) -> u8 {
        self.inverses[usize::from(element)]
    }

    pub fn dot(&self, one: &[u8], other: &[u8]) -> u8 {
        one.iter().zip(other).fold(0, |sum, (&one, &other)| self.add(sum, self.multiply(one, other)))
    }

    /// The digits of the number, the lowest first.
    pub fn vector(&self, mut number: usize) -> Vector {
        std::array::from_fn(|_| {
            let digit = number % self.order;
            number /= self.order;
            digit as u8
        })
    }
}

/// Those of its elements past the strength are 0.
pub type Vector = [u8; crate::search::WIDEST];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_laws_of_a_field_hold() {
        for (least, order) in [(1, 2), (3, 3), (4, 4), (6, 7), (8, 8), (9, 9), (14, 16), (24, 25), (26, 27)] {
            let field = Field::at_least(least).unwrap();
            assert_eq!(field.order, order);
            for [a, b, c, ..] in (0..order.pow(3)).map(|number| field.vector(number)) {
                assert_eq!(field.multiply(a, field.add(b, c)), field.dot(&[a, a], &[b, c]));
                assert_eq!(field.add(a, field.negative(a)), 0);
                assert!(a == 0 || field.multiply(a, field.inverse(a)) == 1);
            }
        }
    }
}
