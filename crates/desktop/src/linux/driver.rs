use std::time::Duration;

use deviate_screen::{
    Action, Belongings, DialogAnswer, Driver, DriverError, Fence, Freshness, Observation, Picture, Screen, Selector,
    Widget, WidgetId,
};

use super::broken;
use super::display::Display;
use super::files::Files;
use super::program::{Program, Run};
use super::system::{Needs, Scratch};
use crate::Options;

/// Toolkits put off some of their answer to an input by a timer, such as a pressed key's release or a completion.
const AFTERMATH: Duration = Duration::from_millis(300);
/// A title changes with nothing drawn.
const LONGEST_BLIND_WAIT: Duration = Duration::from_millis(100);
const ADDRESS_WHEN_ENDED: &str = "app://ended/";

/// Nothing is started until the driver is used.
pub fn driver(options: &Options) -> Result<Box<dyn Driver>, DriverError> {
    let needs = Needs::find(options.headed)?;
    Ok(Box::new(Desktop { options: options.clone(), needs, run: None, home: None, display: None, starts: 0 }))
}

/// The fields are in the order in which they must end.
struct Desktop {
    run: Option<Run>,
    home: Option<(Scratch, Files)>,
    display: Option<Display>,
    options: Options,
    needs: Needs,
    starts: u64,
}

impl Desktop {
    /// It starts only when it is first wanted, which is after any reset command has run.
    fn program(&mut self) -> Result<Program<'_>, DriverError> {
        let Self { run, home, display, options, needs, starts } = self;
        let display = match display {
            Some(display) => display,
            none => none.insert(Display::start(options, needs)?),
        };
        let (scratch, files) = match home {
            Some(home) => home,
            none => {
                let scratch = Scratch::new(options.home.as_deref()).map_err(broken("can't make the program's home"))?;
                let files = Files::new(scratch.home());
                none.insert((scratch, files))
            }
        };
        let run = match run {
            Some(run) => run,
            none => {
                let mut run = Run::launch(options, needs, display, scratch)?;
                Program { options, display, scratch, files, run: &mut run }.wait_for_first_window()?;
                *starts += 1;
                none.insert(run)
            }
        };
        Ok(Program { options, display, scratch, files, run })
    }

    /// A program has one address. Opening it starts the program anew, with the home as it has left it.
    fn open(&mut self, address: &str) -> Result<(), DriverError> {
        if address != self.options.address {
            return Err(DriverError::impossible(
                "names a page, which a program doesn't have. `open \"/\"` starts it anew",
            ));
        }
        self.run.take_if(|run| run.last_input.is_some() || run.has_ended);
        self.program().map(drop)
    }
}

impl Driver for Desktop {
    fn reset(&mut self, _: Freshness) -> Result<(), DriverError> {
        (self.run, self.home) = (None, None);
        self.display.take_if(|display| display.deliver().is_err());
        Ok(())
    }

    fn opens_itself(&self) -> bool {
        true
    }

    fn act(&mut self, action: &Action) -> Result<(), DriverError> {
        match action {
            Action::Open(address) => self.open(address),
            _ => self.program()?.act(action),
        }
    }

    fn observe(&mut self, selector: Option<&Selector>) -> Result<Observation, DriverError> {
        let mut program = self.program()?;
        if let Some(Selector::Css(_) | Selector::Xpath(_)) = selector {
            return Err(DriverError::impossible("is for pages. `deviate inspect` lists a program's targets"));
        }
        program.look()?;
        let signals = program.signals();
        let Program { run, options, .. } = program;
        run.scene.select(selector.map_or("", |selector| selector.parts().1));
        let screen = Screen {
            url: if run.has_ended { ADDRESS_WHEN_ENDED.to_owned() } else { options.address.clone() },
            busy: !run.has_ended && run.last_input.is_some_and(|time| time.elapsed() < AFTERMATH),
            ..run.scene.screen.clone()
        };
        Ok(Observation { screen: Screen { document: self.starts, ..screen }, signals })
    }

    fn wait_for_change(&mut self, limit: Duration) -> Result<(), DriverError> {
        let program = self.program()?;
        program.run.is_unsettled |= program.display.attend(limit.min(LONGEST_BLIND_WAIT))?;
        if self.options.interrupt.is_raised() { Err(DriverError::Interrupted) } else { Ok(()) }
    }

    fn screenshot(&mut self, widget: Option<WidgetId>, secrets: &[String]) -> Result<Picture, DriverError> {
        let Program { run, display, .. } = self.program()?;
        let area_of = |id: WidgetId| run.scene.find(id).map(|(_, spot)| spot.area).filter(|area| !area.is_empty());
        let shows_secret = |widget: &&Widget| {
            let mut texts = [&widget.name].into_iter().chain(&widget.value);
            texts.any(|text| secrets.iter().any(|secret| !secret.is_empty() && text.contains(secret)))
        };
        let masked = run.scene.screen.widgets.iter().filter(shows_secret).filter_map(|widget| area_of(widget.id));
        display.picture(widget.and_then(area_of), &masked.collect::<Vec<_>>())
    }

    fn coverage(&mut self) -> Result<Vec<u64>, DriverError> {
        Ok(Vec::new())
    }

    fn belongings(&mut self) -> Result<Option<Belongings>, DriverError> {
        Ok(None)
    }

    fn inherit(&mut self, _: &Belongings) -> Result<(), DriverError> {
        Ok(())
    }

    /// There is no other origin to visit, and the confinement stops what a fence would.
    fn confine(&mut self, _: Fence) {}

    /// A program's dialogs are windows like any other, which steps answer.
    fn answer_dialogs(&mut self, _: DialogAnswer) {}
}
