//! Reads a safetensors file piece by piece, so that a model is never in memory twice.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use ndarray::{Array1, Array2};
use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};

use crate::error::Flaw;
use crate::listing::{CONFIGURATION, WEIGHTS};

const LARGEST_HEADER: u64 = 16 << 20;
const PIECE_SIZE: usize = 64 << 10;

pub struct Weights {
    file: File,
    index: Metadata,
    data_start: u64,
}

impl Weights {
    pub fn open(folder: &Path) -> Result<Self, Flaw> {
        let mut file = File::open(folder.join(WEIGHTS)).map_err(corrupt)?;
        let file_size = file.metadata().map_err(corrupt)?.len();
        let mut prefix = [0; 8];
        let header_size = file.read_exact(&mut prefix).map_or(u64::MAX, |()| u64::from_le_bytes(prefix));
        if header_size > LARGEST_HEADER {
            return Err(corrupt("it is not in the safetensors format"));
        }
        let mut header = vec![0; header_size as usize];
        file.read_exact(&mut header).map_err(corrupt)?;
        let index: Metadata = serde_json::from_slice(&header).map_err(corrupt)?;
        let data_start = prefix.len() as u64 + header_size;
        if data_start.checked_add(index.data_len() as u64) != Some(file_size) {
            return Err(corrupt("its length is not the one that its header states"));
        }
        Ok(Self { file, index, data_start })
    }

    pub fn vector(&self, name: &str, length: usize) -> Result<Array1<f32>, Flaw> {
        self.numbers(name, &[length]).map(Array1::from)
    }

    pub fn matrix(&self, name: &str, rows: usize, columns: usize) -> Result<Array2<f32>, Flaw> {
        Array2::from_shape_vec((rows, columns), self.numbers(name, &[rows, columns])?).map_err(corrupt)
    }

    fn numbers(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, Flaw> {
        // A model that was saved with a task's head has the prefix.
        let tensor = self.index.info(name).or_else(|| self.index.info(&format!("bert.{name}")));
        let tensor = tensor.ok_or_else(|| corrupt(format!("it has no {name}")))?;
        if tensor.dtype != Dtype::F32 {
            return Err(Flaw::Unsupported(format!("{:?} weights instead of F32", tensor.dtype)));
        }
        if tensor.shape != shape {
            return Err(corrupt(format!("{name} is {:?}, but {CONFIGURATION} needs {shape:?}", tensor.shape)));
        }
        let numbers = self.read(tensor).map_err(corrupt)?;
        if numbers.iter().any(|number| !number.is_finite()) {
            return Err(corrupt(format!("{name} holds numbers that are not finite")));
        }
        Ok(numbers)
    }

    fn read(&self, tensor: &TensorInfo) -> io::Result<Vec<f32>> {
        let (start, end) = tensor.data_offsets;
        let mut file = &self.file;
        file.seek(SeekFrom::Start(self.data_start + start as u64))?;
        let mut numbers = Vec::new();
        numbers.try_reserve_exact((end - start) / size_of::<f32>())?;
        let mut buffer = vec![0; PIECE_SIZE];
        for offset in (start..end).step_by(PIECE_SIZE) {
            let piece = &mut buffer[..PIECE_SIZE.min(end - offset)];
            file.read_exact(piece)?;
            numbers.extend(piece.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)));
        }
        Ok(numbers)
    }
}

fn corrupt(reason: impl Display) -> Flaw {
    Flaw::corrupt(WEIGHTS, reason)
}
