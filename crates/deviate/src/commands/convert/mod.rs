//! `deviate convert`: other tools' tests to and from flows.

mod findings;
mod gathering;
mod naming;
mod output;
mod telling;

use std::path::{Path, PathBuf};

use deviate_convert::Loss;
use deviate_convert::export::{Format, NoAddress, Settings};
use deviate_convert::import::{Imported, Importer};
use deviate_flow::Flow;
pub use findings::export_findings;
use naming::Names;
pub use naming::stem;
use output::Output;
use url::Url;

use crate::arguments::ConvertArguments;
use crate::console;
use crate::input::foreign::{self, Kind, folder_of};
use crate::input::{Source, address, for_worker};
use crate::status::{Failure, Status};

/// One test on its way from a file to a file.
struct Conversion {
    from: PathBuf,
    output: Output,
    /// The flow that it was, or became. A flow that was read has lost nothing.
    test: Imported,
    export_losses: Vec<Loss>,
}

pub fn convert(arguments: &ConvertArguments) -> Result<Status, Failure> {
    let mut names = Names::new(arguments)?;
    let is_suite = arguments.input.is_dir();
    let inputs = if is_suite {
        gathering::files(&arguments.input, names.format.is_some())?
    } else {
        vec![arguments.input.clone()]
    };
    let mut importer = Importer::default();
    let (mut conversions, mut refusals) = (Vec::<Conversion>::new(), Vec::new());
    for input in &inputs {
        match read(input, &names, &mut importer) {
            Ok(tests) if tests.is_empty() && !is_suite => return Err(foreign::without_steps(input)),
            Ok(tests) if tests.is_empty() => foreign::note_no_steps(input),
            Ok(tests) => {
                for test in tests {
                    // A suite that ran in three browsers has each trace three times.
                    match conversions
                        .iter()
                        .find(|earlier| Kind::of(input) == Some(Kind::Trace) && earlier.test.flow == test.flow)
                    {
                        Some(same) => {
                            console::tell(&format!("note: {} is the same as {}", input.display(), same.from.display()))
                        }
                        None => conversions.push(prepare(input, test, &mut names, arguments)?),
                    }
                }
            }
            Err(failure) if is_suite => refusals.push(failure.text),
            Err(failure) => return Err(failure),
        }
    }
    conversions.iter().try_for_each(|conversion| conversion.output.check(&inputs, arguments.force))?;
    if !is_suite && !arguments.force {
        let mut named_here = conversions.iter().filter(|conversion| conversion.output.path != arguments.output);
        named_here.try_for_each(|conversion| conversion.output.check_origin())?;
    }
    for conversion in &conversions {
        conversion.output.write()?;
        telling::one(conversion);
    }
    telling::all(&conversions, &importer.passwords);
    match (&refusals[..], &conversions[..]) {
        ([], []) => Err(foreign::without_steps(&arguments.input)),
        ([], _) => Ok(Status::NothingWrong),
        _ => Err(Failure { status: Status::BadInput, text: refusals.join("\n\n") }),
    }
}

fn read(path: &Path, names: &Names, importer: &mut Importer) -> Result<Vec<Imported>, Failure> {
    if let Some(kind) = Kind::of(path) {
        return kind.read(path, &names.folder, importer);
    }
    if path.extension().is_some_and(|extension| foreign::TEST_SOURCES.iter().any(|it| extension == *it)) {
        let message = format!("{} is a test's source, and `convert` reads what a test did", path.display());
        return Err(Failure::bad_input(message, gathering::HOW_TO_TRACE));
    }
    let source = Source::read(path)?;
    let flow = Flow::parse(&source.text).map_err(|mistakes| source.refuse(mistakes))?;
    if names.format.is_none() {
        let message = format!("{} is a flow already", source.name);
        return Err(Failure::bad_input(message, format!("with -o, name a file such as {}", Format::FILES)));
    } else if flow.steps().all(|(_, step)| !step.is_action()) {
        return Err(Failure::bad_input(format!("{} has no steps", source.name), "start it with: open \"/\""));
    }
    Ok(vec![Imported { flow, ..Imported::default() }])
}

fn prepare(
    from: &Path,
    test: Imported,
    names: &mut Names,
    arguments: &ConvertArguments,
) -> Result<Conversion, Failure> {
    let path = names.next(from, &test.title);
    let (text, export_losses) = match names.format {
        None => (test.flow.to_string(), Vec::new()),
        Some(format) => {
            let settings = Settings {
                name: naming::stem(from),
                url: public_address(arguments.url.as_deref())?,
                variables: arguments.variables.clone(),
                folder: Kind::of(from)
                    .map_or_else(|| foreign::way_between(&names.folder, folder_of(from)), |_| String::new()),
                has_all_checks: arguments.checks,
                screen: None,
            };
            let exported = format.export(&test.flow, &settings).map_err(|NoAddress| {
                let message = format!("{} needs whole addresses, and nothing says where the app is", path.display());
                Failure::bad_input(message, "add --url http://localhost:8000")
            })?;
            (exported.text, exported.losses)
        }
    };
    Ok(Conversion {
        from: from.to_owned(),
        output: Output::new(path, names.format, &text, &naming::slug(&naming::stem(from))),
        test,
        export_losses,
    })
}

/// `--url` without anything secret, since it is written into a file. One with a variable in it is no use there.
fn public_address(given: Option<&str>) -> Result<Option<Url>, Failure> {
    let Some(given) = given.map(|it| for_worker(it, 0)).filter(|given| !given.contains('{')) else { return Ok(None) };
    let mut url = address::parse(&given).map_err(|fix| Failure::bad_input("--url is not a usable address", fix))?;
    let _ = (url.set_username(""), url.set_password(None));
    Ok(Some(url))
}
