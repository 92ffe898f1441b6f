//! The uncovered tuples that end in one column, as a flat bitmap.

use std::ops::Range;

use rayon::prelude::*;

use crate::Watcher;
use crate::layout::{cells, product};
use crate::problem::{FREE, Problem};
use crate::row_index::members;
use crate::rules::Cell;

/// Sets in one thread's share. Fewer aren't worth waking a thread for.
const SETS_IN_A_SHARE: usize = 16_384;

/// A set of columns that has tuples left to cover.
struct OpenSet {
    /// The values of all its columns but the last pick a slot, counted from this one.
    first_slot: u32,
    left: u32,
}

/// What one share of the sets has to offer the row that was last looked at.
#[derive(Default)]
struct Offer {
    gains: Vec<u32>,
    /// Each set and slot in which some value would gain.
    slots: Vec<(u32, u32)>,
}

pub struct Gaps<'a> {
    sizes: &'a [usize],
    column: usize,
    /// A slot has a bit for each of the column's values. It lies within one word, or else takes whole words.
    slot_bits: usize,
    bits: Vec<u64>,
    sets: Vec<OpenSet>,
    /// For each of the sets, all its columns but the last.
    prefixes: Vec<u16>,
    prefix_width: usize,
    /// How many of the sets have no tuple left.
    closed: usize,
    /// The most tuples that a closed set has.
    largest: usize,
    offers: Vec<Offer>,
}

impl<'a> Gaps<'a> {
    pub fn new(problem: &'a Problem, column: usize) -> Self {
        let (sizes, size, prefix_width) = (&problem.sizes[..], problem.sizes[column], problem.layout.width - 1);
        let (mut sets, mut prefixes, mut slots) = (Vec::new(), Vec::new(), 0);
        for index in problem.layout.ending_with(column) {
            let tuples = problem.layout.tuples_of(index).len();
            sets.push(OpenSet { first_slot: slots as u32, left: tuples as u32 });
            prefixes.extend(&problem.layout.set(index)[..prefix_width]);
            slots += tuples / size;
        }
        let slot_bits = if size <= 64 { size.next_power_of_two() } else { size.next_multiple_of(64) };
        let word = |place: usize| (0..64).filter(|bit| (place * 64 + bit) % slot_bits < size).map(|bit| 1 << bit).sum();
        let pattern: Vec<u64> = (0..slot_bits.div_ceil(64)).map(word).collect();
        let bits = pattern.repeat((slots * slot_bits).div_ceil(64 * pattern.len()));
        Self { sizes, column, slot_bits, bits, sets, prefixes, prefix_width, closed: 0, largest: 0, offers: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.closed == self.sets.len()
    }

    /// For each value of the column, how many tuples it would cover in this row.
    pub fn gains(&mut self, row: &[u16]) -> Vec<u32> {
        if self.closed * 4 > self.sets.len() {
            self.forget_closed();
        }
        let mut offers = std::mem::take(&mut self.offers);
        offers.resize_with(self.sets.len().div_ceil(SETS_IN_A_SHARE), Offer::default);
        let look = |(share, offer): (usize, &mut Offer)| {
            self.look(row, share * SETS_IN_A_SHARE..self.sets.len().min((share + 1) * SETS_IN_A_SHARE), offer);
        };
        match &mut offers[..] {
            [only] => look((0, only)),
            several => several.par_iter_mut().enumerate().for_each(look),
        }
        self.offers = offers;
        (0..self.sizes[self.column]).map(|value| self.offers.iter().map(|offer| offer.gains[value]).sum()).collect()
    }

    fn look(&self, row: &[u16], sets: Range<usize>, offer: &mut Offer) {
        offer.gains.clear();
        offer.gains.resize(self.sizes[self.column], 0);
        offer.slots.clear();
        for set in sets {
            let (mut rank, mut is_partial) = (0_usize, false);
            for &column in self.prefix(set) {
                let value = row[usize::from(column)];
                is_partial |= value == FREE;
                rank = rank.wrapping_mul(self.sizes[usize::from(column)]).wrapping_add(usize::from(value));
            }
            if !is_partial {
                let (slot, mut is_useful) = (self.sets[set].first_slot as usize + rank, false);
                self.each_uncovered(slot, |value| {
                    offer.gains[value] += 1;
                    is_useful = true;
                });
                if is_useful {
                    offer.slots.push((set as u32, slot as u32));
                }
            }
        }
    }

    /// The row that was last looked at takes this value.
    pub fn close(&mut self, value: usize) {
        for &(set, slot) in self.offers.iter().flat_map(|offer| &offer.slots) {
            let (bit, set) = (slot as usize * self.slot_bits + value, set as usize);
            let was_open = self.bits[bit / 64] >> (bit % 64) & 1;
            self.bits[bit / 64] ^= was_open << (bit % 64);
            self.sets[set].left -= was_open as u32;
            self.closed += usize::from(self.sets[set].left == 0);
        }
    }

    /// Hands over each tuple that is left, and learns whether it is feasible. Gives the most that a set has of those.
    pub fn drain(self, watcher: &dyn Watcher, mut place: impl FnMut(&[Cell]) -> bool) -> Option<usize> {
        let (mut largest, mut tuple) = (self.largest, Vec::new());
        for (index, set) in self.sets.iter().enumerate() {
            let slots = product(self.sizes, self.prefix(index));
            let mut feasible = slots * self.sizes[self.column];
            for rank in (0..slots).take_while(|_| set.left > 0) {
                (rank % 256 != 0 || !watcher.is_interrupted()).then_some(())?;
                self.each_uncovered(set.first_slot as usize + rank, |value| {
                    tuple.clear();
                    tuple.push((self.column, value as u16));
                    tuple.extend(cells(self.sizes, self.prefix(index), rank));
                    feasible -= usize::from(!place(&tuple));
                });
            }
            largest = largest.max(feasible);
        }
        Some(largest)
    }

    fn prefix(&self, set: usize) -> &[u16] {
        &self.prefixes[set * self.prefix_width..][..self.prefix_width]
    }

    fn each_uncovered(&self, slot: usize, mut visit: impl FnMut(usize)) {
        let start = slot * self.slot_bits;
        if self.slot_bits < 64 {
            return members(0, self.bits[start / 64] >> (start % 64) & ((1 << self.slot_bits) - 1)).for_each(visit);
        }
        for (place, &word) in self.bits[start / 64..][..self.slot_bits / 64].iter().enumerate() {
            members(place, word).for_each(&mut visit);
        }
    }

    /// Small sets are covered within the first few rows, and then only slow the others down.
    fn forget_closed(&mut self) {
        let (width, mut kept) = (self.prefix_width, 0);
        for set in 0..self.sets.len() {
            if self.sets[set].left == 0 {
                self.largest = self.largest.max(product(self.sizes, self.prefix(set)) * self.sizes[self.column]);
            } else {
                self.sets.swap(kept, set);
                self.prefixes.copy_within(set * width..(set + 1) * width, kept * width);
                kept += 1;
            }
        }
        self.sets.truncate(kept);
        self.closed = 0;
    }
}
