//! One layer of the encoder. A matrix has a row for each token of a batch, and a span is one text's rows.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use ndarray::{Array1, Array2, ArrayViewMut1, AxisDescription, Slice, Zip};

use crate::configuration::Configuration;
use crate::error::Flaw;
use crate::weights::Weights;

pub struct Layer {
    heads: usize,
    query: Dense,
    key: Dense,
    value: Dense,
    attention_output: Dense,
    attention_norm: Norm,
    widening: Dense,
    narrowing: Dense,
    output_norm: Norm,
}

impl Layer {
    pub fn read(weights: &Weights, number: usize, configuration: &Configuration) -> Result<Self, Flaw> {
        let &Configuration { width, inner_width, heads, .. } = configuration;
        let name = |part| format!("encoder.layer.{number}.{part}");
        let dense = |part, inputs, outputs| Dense::read(weights, &name(part), inputs, outputs);
        Ok(Self {
            heads,
            query: dense("attention.self.query", width, width)?,
            key: dense("attention.self.key", width, width)?,
            value: dense("attention.self.value", width, width)?,
            attention_output: dense("attention.output.dense", width, width)?,
            attention_norm: Norm::read(weights, &name("attention.output.LayerNorm"), configuration)?,
            widening: dense("intermediate.dense", width, inner_width)?,
            narrowing: dense("output.dense", inner_width, width)?,
            output_norm: Norm::read(weights, &name("output.LayerNorm"), configuration)?,
        })
    }

    pub fn apply(&self, states: &Array2<f32>, spans: &[Range<usize>]) -> Array2<f32> {
        let attended = self.attention_norm.apply(self.attention_output.apply(&self.attend(states, spans)) + states);
        let widened = self.widening.apply(&attended).mapv_into(gelu);
        self.output_norm.apply(self.narrowing.apply(&widened) + attended)
    }

    fn attend(&self, states: &Array2<f32>, spans: &[Range<usize>]) -> Array2<f32> {
        let [queries, keys, values] = [&self.query, &self.key, &self.value].map(|dense| dense.apply(states));
        let head_width = states.ncols() / self.heads;
        let mut mixed = Array2::zeros(states.raw_dim());
        for span in spans {
            for head in 0..self.heads {
                // The `s!` macro is of no use where unsafe code is forbidden.
                let ranges = [span.clone(), head * head_width..(head + 1) * head_width];
                let block = |along: AxisDescription| Slice::from(ranges[along.axis.index()].clone());
                let [query, key, value] = [&queries, &keys, &values].map(|matrix| matrix.slice_each_axis(block));
                let mut shares = query.dot(&key.t()) / (head_width as f32).sqrt();
                shares.rows_mut().into_iter().for_each(softmax);
                mixed.slice_each_axis_mut(block).assign(&shares.dot(&value));
            }
        }
        mixed
    }
}

struct Dense {
    weight: Array2<f32>,
    bias: Array1<f32>,
}

impl Dense {
    fn read(weights: &Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self, Flaw> {
        let weight = weights.matrix(&format!("{name}.weight"), outputs, inputs)?;
        Ok(Self { weight, bias: weights.vector(&format!("{name}.bias"), outputs)? })
    }

    fn apply(&self, states: &Array2<f32>) -> Array2<f32> {
        states.dot(&self.weight.t()) + &self.bias
    }
}

pub struct Norm {
    scale: Array1<f32>,
    shift: Array1<f32>,
    epsilon: f32,
}

impl Norm {
    pub fn read(weights: &Weights, name: &str, configuration: &Configuration) -> Result<Self, Flaw> {
        let vector = |part| weights.vector(&format!("{name}.{part}"), configuration.width);
        Ok(Self { scale: vector("weight")?, shift: vector("bias")?, epsilon: configuration.epsilon })
    }

    pub fn apply(&self, mut states: Array2<f32>) -> Array2<f32> {
        let width = states.ncols() as f32;
        for mut row in states.rows_mut() {
            row -= row.sum() / width;
            let factor = (row.dot(&row) / width + self.epsilon).sqrt().recip();
            Zip::from(row).and(&self.scale).and(&self.shift).for_each(|state, scale, shift| {
                *state = *state * factor * scale + shift;
            });
        }
        states
    }
}

fn softmax(mut scores: ArrayViewMut1<f32>) {
    let highest = scores.fold(f32::MIN, |highest, &score| highest.max(score));
    scores.mapv_inplace(|score| (score - highest).exp());
    scores /= scores.sum();
}

/// The error function is Abramowitz and Stegun's 7.1.28, which needs no exponential and so can be vectorised.
fn gelu(input: f32) -> f32 {
    const COEFFICIENTS: [f32; 7] =
        [0.000_043_063_8, 0.000_276_567_2, 0.000_152_014_3, 0.009_270_527, 0.042_282_01, 0.070_523_08, 1.0];
    let distance = input.abs() * FRAC_1_SQRT_2;
    let polynomial = COEFFICIENTS.iter().fold(0.0, |sum, coefficient| sum * distance + coefficient);
    0.5 * (input + input.abs() * (1.0 - polynomial.powi(16).recip()))
}
