//! The paper's table of widths and errors.

use deviate_model::Format;
use deviate_number::{plain, significant};
use deviate_oracle::{Sample, Samples, SweepRow, usual_widths};

use crate::arguments::oracle::SweepArguments;
use crate::console;
use crate::input::oracle::{Cases, SampleFile};
use crate::output::Output;
use crate::status::Failure;

pub fn sweep(arguments: &SweepArguments) -> Result<(), Failure> {
    let file = SampleFile::load(&arguments.samples)?;
    let samples = &file.samples;
    let widths = if arguments.widths.is_empty() { usual_widths(samples) } else { arguments.widths.clone() };
    let cases = known_cases(arguments, samples)?;
    // With one output, the table is the paper's.
    let skipped = usize::from(samples.outputs.len() == 1);
    let (mut table, mut advice) = (Vec::new(), Vec::new());
    for (output, name) in samples.outputs.iter().enumerate() {
        let rows = deviate_oracle::sweep(samples, output, &widths, &cases).map_err(|reason| file.refuse(reason))?;
        for row in &rows {
            let numbers =
                [row.width, significant(row.smallest_error, 4), significant(row.largest_error, 4), row.epsilon];
            table.push([name.clone()].into_iter().chain(numbers.map(plain)).skip(skipped).collect());
        }
        let best = rows.into_iter().min_by(|one, other| one.largest_error.total_cmp(&other.largest_error));
        advice.extend(best.map(|SweepRow { width, epsilon, .. }| {
            format!(
                "For {name}, the largest error is least with --width {} --epsilon {}.",
                plain(width),
                plain(epsilon)
            )
        }));
    }
    let header = ["output", "width", "smallest error", "largest error", "epsilon"].map(String::from);
    Output::standard(Format::Tsv).write_table(&header[skipped..], table.into_iter())?;
    advice.iter().for_each(|line| console::tell(line));
    Ok(())
}

fn known_cases(arguments: &SweepArguments, samples: &Samples) -> Result<Vec<Sample>, Failure> {
    let Some(path) = &arguments.cases else { return Ok(Vec::new()) };
    let names: Vec<&str> = samples.outputs.iter().map(String::as_str).collect();
    let Cases { sheet, points, .. } = Cases::load(path, &samples.inputs, &names, arguments.samples.numbers.decimal)?;
    let is_inside = |row: &usize| samples.inputs.iter().zip(&points[*row]).all(|(it, value)| it.domain.holds(*value));
    let rows: Vec<usize> = (0..points.len()).filter(is_inside).collect();
    let answers = names.iter().map(|name| sheet.whole_column(sheet.column(name)?, &rows, ""));
    let answers: Vec<Vec<f64>> = answers.collect::<Result<_, _>>()?;
    if rows.is_empty() {
        let message = format!("no case of {} lies in the samples' range", sheet.source.name);
        return Err(Failure::bad_input(message, "give cases between the samples, or leave --cases out"));
    } else if rows.len() < points.len() {
        console::tell(&format!("note: only the {} cases in the samples' range count.", rows.len()));
    }
    let sample = |(index, row): (usize, &usize)| Sample {
        inputs: points[*row].clone(),
        outputs: answers.iter().map(|column| column[index]).collect(),
    };
    Ok(rows.iter().enumerate().map(sample).collect())
}
