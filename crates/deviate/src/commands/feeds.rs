//! Gives each flow that uses a model or a data file its rows.

use deviate_cover::{Effort, Validity};
use deviate_model::{Model, Row};
use deviate_rows::{Feed, Form, Rows};

use super::cover::{self, watched};
use crate::arguments::RowOptions;
use crate::console;
use crate::input::model::ModelFile;
use crate::input::rows::{self, RowSource};
use crate::status::Failure;

pub fn feeds(forms: Vec<Form>, source: &RowSource, options: &RowOptions) -> Result<Vec<Feed>, Failure> {
    match source {
        _ if forms.is_empty() => Ok(Vec::new()),
        RowSource::Data { source, rows, .. } => {
            let (lines, cells): (Vec<_>, Vec<_>) = rows.iter().cloned().unzip();
            let feed = |form| Feed {
                form,
                file: source.name.clone(),
                rows: Rows::Listed(cells.clone()),
                lines: lines.clone(),
            };
            Ok(forms.into_iter().map(feed).collect())
        }
        RowSource::Model { file, data } => {
            let validity = watched(|watcher| file.validity(watcher))?;
            file.warn_of_impossible_values(&validity);
            let given = data.as_ref().map(|data| rows::valid_rows(data, file, &validity, options.max_rows));
            let (lines, given): (Vec<_>, Vec<_>) = given.transpose()?.into_iter().flatten().unzip();
            let name = &data.as_ref().map_or(&file.source, |data| &data.source).name;
            let feed = |form: Form| {
                let model = as_seen_by(&form, &file.model);
                let (suite, strength) =
                    if data.is_some() { (given.clone(), None) } else { generate(&model, file, &validity, options)? };
                let (seed, most_runs) = (options.seed.unwrap_or(0), options.max_probes);
                let settings = deviate_localise::Settings { strength, effort: Effort::Usual, seed, most_runs };
                let rows = Rows::Modelled { model: Box::new(model), suite, settings };
                Ok(Feed { form, file: name.clone(), rows, lines: lines.clone() })
            };
            forms.into_iter().map(feed).collect()
        }
    }
}

/// A value that the flow never gives the app can't be turned down, so it is not a negative one.
fn as_seen_by(form: &Form, model: &Model) -> Model {
    let mut model = model.clone();
    let unused = model.parameters.iter_mut().enumerate().filter(|(column, _)| !form.gives(*column));
    unused.flat_map(|(_, parameter)| &mut parameter.values).for_each(|value| value.is_negative = false);
    model
}

/// The rows, and the strength at which they cover the whole model, if they do.
fn generate(
    model: &Model,
    file: &ModelFile,
    validity: &Validity,
    options: &RowOptions,
) -> Result<(Vec<Row>, Option<usize>), Failure> {
    let settings = cover::settings_for_rows(file, validity, options.strength, options.seed)?;
    let mut suite =
        watched(|watcher| deviate_cover::generate(model, &settings, watcher)).map_err(|it| file.refuse(it))?;
    let most = options.max_rows.filter(|&most| most < suite.rows.len());
    most.inspect(|&most| console::tell(&cover::cut(&mut suite, most, file)));
    Ok((suite.rows, most.is_none().then_some(settings.strength)))
}
