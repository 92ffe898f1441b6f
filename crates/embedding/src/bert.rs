use std::ops::Range;

use ndarray::{Array1, Array2, Axis};

use crate::configuration::{Configuration, Pooling};
use crate::error::Flaw;
use crate::layer::{Layer, Norm};
use crate::weights::Weights;

pub struct Bert {
    words: Array2<f32>,
    /// With the first token type added, which is every token's.
    positions: Array2<f32>,
    norm: Norm,
    layers: Vec<Layer>,
    pooling: Pooling,
}

impl Bert {
    pub fn read(weights: &Weights, configuration: &Configuration) -> Result<Self, Flaw> {
        let table =
            |kind, rows| weights.matrix(&format!("embeddings.{kind}_embeddings.weight"), rows, configuration.width);
        let layers = (0..configuration.layers).map(|number| Layer::read(weights, number, configuration));
        Ok(Self {
            words: table("word", configuration.vocabulary)?,
            positions: table("position", configuration.positions)?
                + table("token_type", configuration.token_types)?.row(0),
            norm: Norm::read(weights, "embeddings.LayerNorm", configuration)?,
            layers: layers.collect::<Result<_, _>>()?,
            pooling: configuration.pooling,
        })
    }

    /// The texts' tokens are stacked without padding, so that each dense layer is one product with no wasted rows.
    pub fn embed(&self, texts: &[Vec<usize>]) -> Vec<Vec<f32>> {
        let mut states = self.words.select(Axis(0), &texts.concat());
        let mut spans: Vec<Range<usize>> = Vec::new();
        for tokens in texts {
            let start = spans.last().map_or(0, |span| span.end);
            let span = start..start + tokens.len();
            let positions = self.positions.slice_axis(Axis(0), (..tokens.len()).into());
            states.slice_axis_mut(Axis(0), span.clone().into()).scaled_add(1.0, &positions);
            spans.push(span);
        }
        let states = self.layers.iter().fold(self.norm.apply(states), |states, layer| layer.apply(&states, &spans));
        let pool = |span: Range<usize>| {
            let end = match self.pooling {
                Pooling::Mean => span.end,
                Pooling::FirstToken => span.end.min(span.start + 1),
            };
            unit_length(&states.slice_axis(Axis(0), (span.start..end).into()).sum_axis(Axis(0)))
        };
        spans.into_iter().map(pool).collect()
    }
}

fn unit_length(vector: &Array1<f32>) -> Vec<f32> {
    let length = vector.dot(vector).sqrt();
    vector.iter().map(|part| if length.is_normal() { part / length } else { 0.0 }).collect()
}
