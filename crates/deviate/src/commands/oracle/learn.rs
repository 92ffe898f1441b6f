//! Learns an oracle from a trusted version of the app.

use std::path::{Path, PathBuf};

use deviate_events::{Event, Gathering, Listener};
use deviate_number::Mark;
use deviate_oracle::{Domain, Input, MOST_INPUTS, Oracle, Unlearnable, fewest_samples};
use deviate_report::Command;
use deviate_sampling::{Calculator, Gathered, Halt, Plan, Shortfall, gather};
use deviate_screen::{DriverError, shorten};

use super::assessment::assess;
use super::sampled::{USUAL_SAMPLES, reads};
use crate::arguments::oracle::LearnArguments;
use crate::commands::session::{Heading, Session, out_folder};
use crate::console;
use crate::figures::count;
use crate::input::{Drafts, Flows, oracle as file};
use crate::status::{Failure, Status};

const USUAL_SAMPLES_FOR_PRECISION: usize = 500;
/// Whole numbers may not be what the user meant by a range with this few of them.
const FEW_VALUES: f64 = 20.0;

pub fn learn(arguments: &LearnArguments) -> Result<Status, Failure> {
    let (paths, inputs) = (std::slice::from_ref(&arguments.flow), inputs(arguments)?);
    file::check_destination(&arguments.file, paths)?;
    let mut flows = Drafts::read(paths, &arguments.app)?.finish_for_inputs(&arguments.app, &inputs)?;
    let plan = plan(arguments, inputs, &mut flows)?;
    let session = Session::new(flows, &arguments.app, &arguments.runner, out_folder(&arguments.runner.out, paths))?;
    let ranges: Vec<String> = plan.inputs.iter().map(|it| format!("{} {}", it.name, it.domain)).collect();
    let settings = vec![("ranges", ranges.join("; ")), ("samples", plan.samples.to_string())];
    let heading = Heading { command: Command::OracleLearn, has_task: true, seed: Some(plan.seed), settings };
    // Without an oracle, the status is never that of success.
    let mut verdict = None;
    let outcome = session.conduct(heading, |_, setup, workers, listener| {
        let Gathered { oracle, samples, unanswered, halt } = gather(&plan, setup, workers, listener);
        let saved =
            oracle.as_ref().map_or(Ok(Vec::new()), |oracle| save(oracle, &arguments.file, &plan, &halt, listener));
        let assessment = saved.iter().flatten().map(|line| setup.secrets.scrub(line)).collect();
        listener(Event::Gathered(Gathering {
            source: plan.calculator.form.source.clone(),
            samples,
            unanswered,
            assessment,
        }));
        match (halt, oracle) {
            (Halt::Trouble(trouble), _) => Err(trouble),
            (_, Err(Shortfall::NoAnswers)) => {
                verdict = Some(Status::AppFailed);
                Ok(())
            }
            (_, Err(shortfall)) => {
                verdict = Some(Status::BadInput);
                Err(DriverError::Broken(explain(shortfall, samples)))
            }
            (_, Ok(_)) => saved.map(drop),
        }
    })?;
    Ok(verdict.unwrap_or(outcome.status))
}

fn inputs(arguments: &LearnArguments) -> Result<Vec<Input>, Failure> {
    let mut inputs: Vec<Input> = Vec::new();
    // The last of a name counts, so that a typed range wins over one in `deviate.toml`.
    for input in arguments.ranges.iter().chain(&arguments.more_ranges) {
        inputs.retain(|earlier| earlier.name != input.name);
        inputs.push(input.clone());
    }
    if !(1..=MOST_INPUTS).contains(&inputs.len()) {
        let message = format!("there are {}, and an oracle takes 1 to {MOST_INPUTS}", count(inputs.len(), "range"));
        return Err(Failure::bad_input(message, "give one for each input, such as --range amount=5000..500000"));
    }
    Ok(inputs)
}

fn plan(arguments: &LearnArguments, inputs: Vec<Input>, flows: &mut Flows) -> Result<Plan, Failure> {
    let source = &flows.scripts[0].source;
    let Some(form) = flows.forms.pop() else {
        let fix = format!("add a step such as: fill \"{0}\" \"${{{0}}}\"", inputs[0].name);
        return Err(Failure::bad_input(format!("{source} uses none of the ranges"), fix));
    };
    let reads = reads(&form, &inputs, &arguments.app.variables)?;
    if reads.is_empty() {
        return Err(Failure::bad_input(
            format!("{source} reads no answer"),
            "end it with a step such as: read \"Total\" as total",
        ));
    }
    let usual = if arguments.precision.is_some() { USUAL_SAMPLES_FOR_PRECISION } else { USUAL_SAMPLES };
    let (samples, least) = (arguments.samples.unwrap_or(usual), fewest_samples(inputs.len()));
    if samples < least {
        let message = format!(
            "{} are too few: with {}, an oracle needs {least}",
            count(samples, "sample"),
            count(inputs.len(), "input")
        );
        return Err(Failure::bad_input(message, "raise --samples: about a hundred make a good oracle"));
    }
    for Input { name, domain } in &inputs {
        if let Domain::Number { low, high, decimals: 0, stride: 1 } = *domain
            && high - low < FEW_VALUES
        {
            console::tell(&format!("note: `{name}` gets whole numbers. For tenths, write {name}={low:.1}..{high:.1}."));
        }
    }
    let speaks_commas = [arguments.numbers.decimal, arguments.filling.fill_decimal].contains(&Some(Mark::Comma));
    for Input { name, domain } in inputs.iter().filter(|input| speaks_commas && input.domain.decimals() == 3) {
        console::tell(&format!("note: a point in a range is a decimal point, so `{name}` goes {domain}."));
    }
    let calculator = Calculator { form, reads, mark: arguments.filling.fill_decimal.unwrap_or(Mark::Point) };
    let (precision, mark, seed) = (arguments.precision, arguments.numbers.decimal, arguments.seed.unwrap_or(0));
    Ok(Plan { calculator, inputs, samples, precision, mark, seed })
}

/// Returns what there is to say of it. One that was cut short is kept, but replaces no whole one.
fn save(
    oracle: &Oracle,
    wanted: &Path,
    plan: &Plan,
    halt: &Halt,
    listener: Listener,
) -> Result<Vec<String>, DriverError> {
    let path =
        if matches!(halt, Halt::Trouble(_)) { wanted.with_added_extension("partial") } else { PathBuf::from(wanted) };
    file::write(&path, oracle)
        .map_err(|error| DriverError::Broken(format!("can't write {}: {error}", path.display())))?;
    let mut assessment = assess(oracle, &path);
    assessment.warnings.into_iter().for_each(|warning| listener(Event::Note(warning)));
    let ending = match halt {
        Halt::Precise => Some("It has reached the wanted precision."),
        Halt::Budget if plan.precision.is_some() => {
            Some("The samples ran out before the wanted precision was confirmed: raise --samples.")
        }
        Halt::Exhausted => Some("It has played every value of the ranges."),
        Halt::Budget | Halt::Trouble(_) => None,
    };
    assessment.lines.extend(ending.map(str::to_owned));
    Ok(assessment.lines)
}

fn explain(shortfall: Shortfall, samples: usize) -> String {
    let (message, fix) = match shortfall {
        Shortfall::OpenMark(text) => (
            format!("the app shows \"{}\", and no answer settles whether that has decimals", shorten(&text, 60)),
            "add --decimal point or --decimal comma, for what the app puts before decimals",
        ),
        Shortfall::Constant(name) => (
            format!("`{name}` is constant: the app showed the same number for all inputs"),
            "read the answer itself; if it comes late, `expect` a sign of it before the `read`",
        ),
        Shortfall::Unlearnable(Unlearnable::TooFew { least }) => (
            format!("there are only {}, and the oracle needs {least}", count(samples, "answer")),
            "give ranges that the app accepts, and with enough values: 1.0..5.0 has more than 1..5, and 0..900:50 keeps to steps of 50",
        ),
        Shortfall::NoAnswers | Shortfall::Unlearnable(_) => {
            ("no network can be worked out from the answers".to_owned(), "narrow the ranges")
        }
    };
    format!("{message}\nhelp: {fix}")
}
